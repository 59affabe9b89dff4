#include <gif_lib.h>

#include <array>
#include <optional>

#include "image/codecs/codecs.hpp"
#include "image/limits.hpp"

namespace bulkkot {
namespace {

using namespace std::chrono_literals;

/// Reads one frame at a time, because DGifSlurp allocates whatever size the file declares.
class GifReader {
public:
    explicit GifReader(std::string_view bytes) : unread_(bytes) {
        int error = 0;
        gif_ = DGifOpen(this, read_bytes, &error);
        if (gif_ == nullptr) throw_corrupt_image("GIF", GifErrorString(error));
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;
    ~GifReader() { DGifCloseFile(gif_, nullptr); }

    [[nodiscard]] glm::ivec2 get_size() const {
        return validate_image_size(glm::ivec2(gif_->SWidth, gif_->SHeight));
    }

    /// Checks the limits without decoding, so that an oversized animation is rejected immediately.
    void check_limits(std::size_t max_frame_count) {
        PixelBudget budget;
        for (std::optional<PixelRect> area; max_frame_count-- > 0 && (area = read_frame_header());) {
            budget.add(glm::max(get_size(), area->size()));
            int code_size = 0;
            GifByteType* block = nullptr;
            check_status(DGifGetCode(gif_, &code_size, &block));
            while (block != nullptr) check_status(DGifGetCodeNext(gif_, &block));
        }
    }

    std::vector<AnimationFrame> read(std::size_t max_frame_count) {
        Image screen(get_size());
        std::vector<AnimationFrame> frames;
        while (const std::optional<PixelRect> area = read_frame_header()) {
            // Browsers show a frame with a delay under 20 ms for 100 ms, and files rely on that.
            AnimationFrame& frame = frames.emplace_back(
                AnimationFrame{screen, control_.DelayTime < 2 ? 100ms : control_.DelayTime * 10ms});
            decode_frame(frame.image, *area);
            if (frames.size() == max_frame_count) break;
            if (control_.DisposalMode != DISPOSE_PREVIOUS) screen = frame.image;
            if (control_.DisposalMode == DISPOSE_BACKGROUND) screen.fill(*area, {});
            control_ = no_control;
        }
        if (frames.empty()) throw_corrupt_image("GIF", "no frames");
        return frames;
    }

private:
    static constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    static int read_bytes(GifFileType* gif, GifByteType* buffer, int requested) {
        std::string_view& unread = static_cast<GifReader*>(gif->UserData)->unread_;
        const std::size_t copied =
            unread.copy(reinterpret_cast<char*>(buffer), static_cast<std::size_t>(requested));
        unread.remove_prefix(copied);
        return static_cast<int>(copied);
    }

    void check_status(int status) const {
        if (status == GIF_OK) return;
        const char* diagnostic = GifErrorString(gif_->Error);
        throw_corrupt_image("GIF",
                            unread_.empty() || diagnostic == nullptr ? "unexpected end of file" : diagnostic);
    }

    GifRecordType read_record_type() {
        // Some encoders omit the trailer byte.
        if (unread_.empty()) return TERMINATE_RECORD_TYPE;
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        check_status(DGifGetRecordType(gif_, &record));
        return record;
    }

    /// Returns the next frame's rectangle on the logical screen. Its pixel data follows.
    std::optional<PixelRect> read_frame_header() {
        GifRecordType record = read_record_type();
        for (; record == EXTENSION_RECORD_TYPE; record = read_record_type()) read_extension();
        if (record == TERMINATE_RECORD_TYPE) return {};
        check_status(DGifGetImageHeader(gif_));
        const glm::ivec2 origin(gif_->Image.Left, gif_->Image.Top);
        return PixelRect{origin, origin + glm::ivec2(gif_->Image.Width, gif_->Image.Height)};
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        check_status(DGifGetExtension(gif_, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
            DGifExtensionToGCB(block[0], block + 1, &control_);
        while (block != nullptr) check_status(DGifGetExtensionNext(gif_, &block));
    }

    void decode_frame(Image& image, const PixelRect& area) {
        const ColorMapObject* palette =
            gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (palette == nullptr || area.empty())
            throw_corrupt_image("GIF", "a frame has no palette or no size");
        std::vector<GifPixelType> line(static_cast<std::size_t>(area.size().x));
        const auto decode_rows = [&](int first, int step) {
            for (int y = area.min.y + first; y < area.max.y; y += step) {
                check_status(DGifGetLine(gif_, line.data(), area.size().x));
                for (int x = area.min.x; x < std::min(area.max.x, image.size().x) && y < image.size().y;
                     ++x) {
                    const int index = line[static_cast<std::size_t>(x - area.min.x)];
                    if (index == control_.TransparentColor || index >= palette->ColorCount) continue;
                    const GifColorType color = palette->Colors[index];
                    image[{x, y}] = {color.Red, color.Green, color.Blue, 255};
                }
            }
        };
        if (!gif_->Image.Interlace) return decode_rows(0, 1);
        for (const auto [first, step] : std::array<std::array<int, 2>, 4>{{{0, 8}, {4, 8}, {2, 4}, {1, 2}}})
            decode_rows(first, step);
    }

    std::string_view unread_;
    GifFileType* gif_ = nullptr;
    GraphicsControlBlock control_ = no_control;
};

}  // namespace

bool is_gif(std::string_view bytes) {
    return bytes.starts_with("GIF8");
}

glm::ivec2 read_gif_size(std::string_view bytes) {
    return GifReader(bytes).get_size();
}

std::vector<AnimationFrame> decode_gif(std::string_view bytes, std::size_t max_frame_count) {
    GifReader(bytes).check_limits(max_frame_count);
    return GifReader(bytes).read(max_frame_count);
}

}  // namespace bulkkot
