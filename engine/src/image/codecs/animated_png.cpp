#include <algorithm>
#include <span>

#include "image/codecs/codecs.hpp"
#include "image/codecs/png_chunks.hpp"
#include "image/limits.hpp"

// libpng reads only the first image of an APNG, so each frame is given to it as a PNG of its own.

namespace bulkkot {
namespace {

/// An fcTL chunk, and the image data that follows it.
struct EncodedFrame {
    enum class Disposal : char { none, background, previous };

    EncodedFrame(std::string_view control, glm::ivec2 canvas_size) {
        if (control.size() != 26) throw_corrupt_image("PNG", "invalid fcTL chunk length");
        const auto read_field = [&](std::size_t offset, std::size_t length) {
            return static_cast<int>(std::min(read_big_endian(control.substr(offset, length)), 65'535U));
        };
        const glm::ivec2 origin(read_field(12, 4), read_field(16, 4));
        area = {origin, origin + glm::ivec2(read_field(4, 4), read_field(8, 4))};
        if (area.empty() || area.max.x > canvas_size.x || area.max.y > canvas_size.y)
            throw_corrupt_image("PNG", "a frame lies outside the image");
        size_bytes = control.substr(4, 8);
        const int denominator = read_field(22, 2);
        const double seconds = 1.0 * read_field(20, 2) / (denominator > 0 ? denominator : 100);
        // Browsers show a frame with no delay for 100 ms.
        delay = from_seconds(seconds > 0 ? std::clamp(seconds, 0.001, 600.0) : 0.1);
        disposal = Disposal{control[24]};
        is_blended = control[25] != 0;
    }

    PixelRect area;
    std::string_view size_bytes;
    Duration delay;
    Disposal disposal;
    bool is_blended;
    std::string data;
};

Pixel blend_over(Pixel source, Pixel destination) {
    if (source.a == 0) return destination;
    const auto source_weight = static_cast<float>(source.a);
    const float destination_weight = static_cast<float>(destination.a) * (1 - source_weight / 255);
    const float alpha = source_weight + destination_weight;
    const glm::vec3 color = glm::vec3(source) * source_weight + glm::vec3(destination) * destination_weight;
    return {glm::vec4(color / alpha, alpha) + 0.5F};
}

std::vector<EncodedFrame> split_frames(std::span<const PngChunk> chunks, glm::ivec2 canvas_size) {
    std::vector<EncodedFrame> frames;
    PixelBudget budget;
    for (const auto& [type, data] : chunks) {
        if (type == "fcTL") {
            budget.add(canvas_size);
            frames.emplace_back(data, canvas_size);
        }
        // Image data before the first fcTL is a fallback for viewers that do not animate.
        if (frames.empty()) continue;
        if (type == "IDAT") frames.back().data += data;
        if (type == "fdAT" && data.size() > 4) frames.back().data += data.substr(4);
    }
    if (frames.empty() || chunks.back().type != "IEND") throw_corrupt_image("PNG", "unexpected end of file");
    return frames;
}

}  // namespace

bool is_animated_png(std::string_view bytes) {
    return std::ranges::any_of(split_png_chunks(bytes), [](const PngChunk& chunk) {
        return chunk.type == "acTL" && read_big_endian(chunk.data.substr(0, 4)) > 1;
    });
}

std::vector<AnimationFrame> decode_animated_png(std::string_view bytes) {
    const glm::ivec2 canvas_size = read_png_size(bytes);
    const std::vector<PngChunk> chunks = split_png_chunks(bytes);
    if (chunks.empty() || chunks.front().type != "IHDR")
        throw_corrupt_image("PNG", "the first chunk is not IHDR");
    const std::vector<EncodedFrame> encoded_frames = split_frames(chunks, canvas_size);
    std::string palette;
    for (const std::string_view type : {"PLTE", "tRNS"}) {
        const auto chunk = std::ranges::find(chunks, type, &PngChunk::type);
        if (chunk != chunks.end()) palette += encode_png_chunk({type, chunk->data.substr(0, 768)});
    }

    Image canvas(canvas_size);
    std::vector<AnimationFrame> frames;
    for (const EncodedFrame& frame : encoded_frames) {
        const std::string header = std::string(frame.size_bytes).append(chunks.front().data.substr(8));
        Image patch = decode_png(std::string(png_signature) + encode_png_chunk({"IHDR", header}) + palette +
                                 encode_png_chunk({"IDAT", frame.data}) + encode_png_chunk({"IEND", ""}));
        if (frame.is_blended)
            patch = generate_image(patch.size(), [&](glm::ivec2 position) {
                return blend_over(patch[position], canvas[frame.area.min + position]);
            });
        Image& image = frames.emplace_back(AnimationFrame{canvas, frame.delay}).image;
        image.paste(patch, frame.area.min);
        if (frame.disposal != EncodedFrame::Disposal::previous) canvas = image;
        if (frame.disposal == EncodedFrame::Disposal::background) canvas.fill(frame.area, {});
    }
    return frames;
}

}  // namespace bulkkot
