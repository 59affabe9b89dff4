#include <png.h>

#include <array>
#include <format>
#include <memory>

#include "bulkkot/core/error.hpp"
#include "image/codecs/codecs.hpp"

namespace bulkkot {
namespace {

/// Uses the low-level API: libpng's simplified reader applies gamma, which sprite tools ignore.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : unread_(bytes) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    glm::ivec2 read_header() {
        if (info_ == nullptr) throw std::bad_alloc();
        call_guarded([&] {
            png_set_read_fn(png_, this, read_bytes);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        return validate_image_size({png_get_image_width(png_, info_), png_get_image_height(png_, info_)});
    }

    Image read() {
        Image image(read_header());
        call_guarded([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            for (int row = 0; row < passes * image.size().y; ++row)
                png_read_row(png_, &image[{0, row % image.size().y}].r, nullptr);
        });
        return image;
    }

private:
    /// libpng calls longjmp on failure, so `callback` must not hold objects with destructors.
    void call_guarded(const auto& callback) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(png_)) != 0) throw_corrupt_image("PNG", diagnostic_.data());
        callback();
    }

    static void read_bytes(png_structp png, png_bytep buffer, std::size_t requested) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (unread.size() < requested) png_error(png, "unexpected end of file");
        unread.remove_prefix(unread.copy(reinterpret_cast<char*>(buffer), requested));
    }

    static void handle_error(png_structp png, png_const_charp text) {
        auto& diagnostic = static_cast<PngReader*>(png_get_error_ptr(png))->diagnostic_;
        std::string_view(text).copy(diagnostic.data(), diagnostic.size() - 1);
        png_longjmp(png, 1);
    }

    std::string_view unread_;
    std::array<char, 200> diagnostic_{};
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, handle_error,
                                              [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

glm::ivec2 read_png_size(std::string_view bytes) {
    return PngReader(bytes).read_header();
}

Image decode_png(std::string_view bytes) {
    return PngReader(bytes).read();
}

std::string encode_png(const Image& image) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = static_cast<png_uint_32>(image.size().x);
    png.height = static_cast<png_uint_32>(image.size().y);
    png.format = PNG_FORMAT_RGBA;
    png.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    const auto bytes = std::make_unique_for_overwrite<char[]>(length);  // NOLINT(modernize-avoid-c-arrays)
    if (png_image_write_to_memory(&png, bytes.get(), &length, 0, image.get_pixels().data(), 0, nullptr) == 0)
        throw Error(std::format("cannot encode the PNG: {}.", static_cast<const char*>(png.message)));
    return {bytes.get(), length};
}

}  // namespace bulkkot
