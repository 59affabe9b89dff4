#include <turbojpeg.h>

#include <algorithm>

#include "image/codecs/codecs.hpp"
#include "image/codecs/png_chunks.hpp"
#include "image/orientation.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

/// `exif` has the layout of a TIFF file.
unsigned read_exif_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x112;
    constexpr std::size_t entry_size = 12;
    const auto read_integer = [&](std::size_t offset, std::size_t length) {
        std::string bytes(exif.substr(std::min(offset, exif.size()), length));
        if (exif.starts_with("II")) std::ranges::reverse(bytes);
        return read_big_endian(bytes);
    };
    const std::size_t directory_offset = read_integer(4, 4);
    for (std::size_t index = 0; index < read_integer(directory_offset, 2); ++index) {
        const std::size_t entry_offset = directory_offset + 2 + index * entry_size;
        if (read_integer(entry_offset, 2) == orientation_tag) return read_integer(entry_offset + 8, 2);
    }
    return 1;
}

/// Returns the Exif orientation, or 1 (upright) if it is missing or corrupt.
unsigned read_jpeg_orientation(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::string_view exif_signature = "Exif\0\0"sv;
    // Each segment has a marker and a length of 2 bytes each. The start of the scan ends them.
    for (std::size_t offset = 2;
         offset + 4 <= bytes.size() && bytes[offset] == '\xFF' && bytes[offset + 1] != '\xDA';) {
        const std::size_t length = std::max(read_big_endian(bytes.substr(offset + 2, 2)), 2U);
        const std::string_view segment = bytes.substr(offset + 4, length - 2);
        if (bytes[offset + 1] == '\xE1' && segment.starts_with(exif_signature))
            return read_exif_orientation(segment.substr(exif_signature.size()));
        offset += 2 + length;
    }
    return 1;
}

class JpegReader {
public:
    explicit JpegReader(std::string_view bytes)
        : bytes_(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) {
        int subsampling = 0;
        check_status(tjDecompressHeader3(decoder_.get(), bytes_.data(), bytes_.size(), &size_.x, &size_.y,
                                         &subsampling, &color_space_));
        if (size_.x == 0) throw_corrupt_image("JPEG", "unexpected end of file");
    }

    [[nodiscard]] glm::ivec2 get_size() const { return validate_image_size(size_); }

    Image read() {
        Image image(get_size());
        const bool is_cmyk = color_space_ == TJCS_CMYK || color_space_ == TJCS_YCCK;
        check_status(tjDecompress2(decoder_.get(), bytes_.data(), bytes_.size(), &image.get_pixels()[0].r,
                                   size_.x, 0, size_.y, is_cmyk ? TJPF_CMYK : TJPF_RGBA,
                                   TJFLAG_LIMITSCANS | TJFLAG_ACCURATEDCT));
        if (!is_cmyk) return image;
        // CMYK is stored inverted, so the K channel multiplies the others as alpha does.
        image = premultiply_alpha(std::move(image));
        for (Pixel& pixel : image.get_pixels()) pixel.a = 255;
        return image;
    }

private:
    void check_status(int status) {
        if (status == 0) return;
        // Other warnings, such as for stray bytes between segments, still yield a complete image.
        const bool is_warning = tjGetErrorCode(decoder_.get()) == TJERR_WARNING;
        const std::string_view diagnostic = tjGetErrorStr2(decoder_.get());
        if (!is_warning || diagnostic.contains("remature end")) throw_corrupt_image("JPEG", diagnostic);
    }

    std::span<const unsigned char> bytes_;
    UniqueHandle<void, tjDestroy> decoder_{tjInitDecompress()};
    glm::ivec2 size_{};
    int color_space_ = 0;
};

}  // namespace

glm::ivec2 read_jpeg_size(std::string_view bytes) {
    return get_upright_size(JpegReader(bytes).get_size(), read_jpeg_orientation(bytes));
}

Image decode_jpeg(std::string_view bytes) {
    return make_upright(JpegReader(bytes).read(), read_jpeg_orientation(bytes));
}

}  // namespace bulkkot
