#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "image/codecs/codecs.hpp"
#include "image/orientation.hpp"
#include "platform/unique_handle.hpp"

namespace bulkkot {
namespace {

/// An in-memory stream for libtiff, with a buffer for its error message.
struct MemoryStream {
    std::string_view bytes;
    toff_t position = 0;
    std::array<char, 200> diagnostic{};

    static MemoryStream& from_handle(thandle_t handle) { return *static_cast<MemoryStream*>(handle); }

    static tmsize_t read(thandle_t handle, void* buffer, tmsize_t requested) {
        MemoryStream& self = from_handle(handle);
        if (self.position >= self.bytes.size()) return 0;
        const std::size_t copied =
            self.bytes.copy(static_cast<char*>(buffer), static_cast<std::size_t>(requested), self.position);
        self.position += copied;
        return static_cast<tmsize_t>(copied);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        MemoryStream& self = from_handle(handle);
        if (whence == SEEK_CUR) offset += self.position;
        return self.position = whence == SEEK_END ? offset + self.bytes.size() : offset;
    }
    static toff_t get_size(thandle_t handle) { return from_handle(handle).bytes.size(); }
    static int close(thandle_t) { return 0; }
    static int handle_error(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
        std::array<char, 200>& text = from_handle(handle).diagnostic;
        static_cast<void>(std::vsnprintf(text.data(), text.size(), format, arguments));
        return 1;
    }
};

class TiffReader {
public:
    explicit TiffReader(std::string_view bytes) : stream_{bytes} {
        constexpr tmsize_t max_allocation_bytes = tmsize_t{256} << 20U;
        const UniqueHandle<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), max_allocation_bytes);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), MemoryStream::handle_error, &stream_);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), MemoryStream::handle_error, &stream_);
        tiff_.reset(TIFFClientOpenExt("image", "rm", &stream_, MemoryStream::read, MemoryStream::read,
                                      MemoryStream::seek, MemoryStream::close, MemoryStream::get_size,
                                      nullptr, nullptr, options.get()));
        check_success(tiff_ != nullptr);
        check_success(TIFFGetField(tiff_.get(), TIFFTAG_IMAGEWIDTH, &size_.x) != 0 &&
                      TIFFGetField(tiff_.get(), TIFFTAG_IMAGELENGTH, &size_.y) != 0);
        TIFFGetField(tiff_.get(), TIFFTAG_ORIENTATION, &orientation_);
    }

    [[nodiscard]] glm::ivec2 get_size() const {
        return get_upright_size(validate_image_size(size_), orientation_);
    }

    Image read() {
        Image image(validate_image_size(size_));
        std::vector<std::uint32_t> packed(image.get_pixels().size());
        // libtiff cannot transpose, so request the file's own orientation to get the rows as stored.
        check_success(
            TIFFReadRGBAImageOriented(tiff_.get(), size_.x, size_.y, packed.data(), orientation_, 1) != 0);
        std::ranges::transform(packed, image.get_pixels().begin(), [](std::uint32_t pixel) {
            return Pixel(TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel));
        });
        // libtiff returns premultiplied colors.
        return make_upright(unpremultiply_alpha(std::move(image)), orientation_);
    }

private:
    void check_success(bool succeeded) const {
        if (!succeeded) throw_corrupt_image("TIFF", stream_.diagnostic.data());
    }

    MemoryStream stream_;
    UniqueHandle<TIFF, TIFFClose> tiff_;
    glm::uvec2 size_{};
    std::uint16_t orientation_ = ORIENTATION_TOPLEFT;
};

}  // namespace

glm::ivec2 read_tiff_size(std::string_view bytes) {
    return TiffReader(bytes).get_size();
}

Image decode_tiff(std::string_view bytes) {
    return TiffReader(bytes).read();
}

}  // namespace bulkkot
