#include "tools/recording/video_writer.hpp"

#include <algorithm>
#include <format>
#include <thread>

#include "bulkkot/core/error.hpp"
#include "bulkkot/core/strings.hpp"
#include "bulkkot/image/image_file.hpp"
#include "bulkkot/io/files.hpp"
#include "image/codecs/codecs.hpp"
#include "tools/recording/ffmpeg.hpp"
#include "tools/recording/palette_builder.hpp"

namespace bulkkot {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

/// Splits `options` at spaces, and replaces each "FILE" with the path of the next of `files`.
Arguments create_arguments(const std::string& options, std::initializer_list<const TemporaryFile*> files) {
    Arguments arguments;
    const auto* file = files.begin();
    // The "file:" prefix keeps ffmpeg from interpreting a colon or a dash in the path.
    for (const std::string_view word : split(options, ' '))
        arguments.push_back(word == "FILE" ? "file:" + (*file++)->get_path().string() : std::string(word));
    return arguments;
}

std::string format_raw_input(glm::ivec2 size, double rate) {
    return std::format("-f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0", size.x,
                       size.y, format_number(rate));
}

class FfmpegWriter : public VideoWriter {
public:
    explicit FfmpegWriter(const fs::path& output) : name_(output.string()), output_file_(output) {}

    void add(std::int64_t /*number*/, const Image& frame) override {
        with_error_context(name_, [&] { ffmpeg_->write(std::as_bytes(frame.get_pixels())); });
    }
    fs::path finish(bool is_complete) override {
        wait_for_ffmpeg();
        output_file_.append("");
        if (!is_complete) return output_file_.commit_with_unique_name();
        output_file_.commit();
        return name_;
    }

protected:
    [[nodiscard]] const TemporaryFile* get_output_file() const { return &output_file_; }
    void start_ffmpeg(const Arguments& arguments) {
        with_error_context(name_, [&] { ffmpeg_.emplace(arguments); });
    }
    void wait_for_ffmpeg() {
        with_error_context(name_, [&] { ffmpeg_->finish(); });
    }

private:
    std::string name_;
    TemporaryFile output_file_;
    std::optional<Ffmpeg> ffmpeg_;
};

class Mp4Writer final : public FfmpegWriter {
public:
    Mp4Writer(const fs::path& output, glm::ivec2 size, double rate) : FfmpegWriter(output) {
        // yuv420p needs even dimensions, so an odd one is padded by repeating the edge.
        const glm::ivec2 extra = size % 2;
        const std::string padding = extra == glm::ivec2(0)
                                        ? ""
                                        : std::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear,",
                                                      size.x + extra.x, size.y + extra.y, extra.x, extra.y);
        // From 7.1 on, ffmpeg takes the color tags from the frames and not from the output's options.
        start_ffmpeg(create_arguments(
            std::format("{} -vf {}scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
                        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
                        "-c:v libx264 -preset veryfast -crf 18 "
                        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
                        "-movflags +faststart -f mp4 FILE",
                        format_raw_input(size, rate), padding),
            {get_output_file()}));
    }
};

/// Encodes in two passes, because the palette depends on all frames. They are buffered on disk, so memory
/// use is constant.
class GifWriter final : public FfmpegWriter {
public:
    GifWriter(const fs::path& output, glm::ivec2 size, double rate)
        : FfmpegWriter(output), frames_(output), palette_(output), exact_palette_(output), rate_(rate) {
        start_ffmpeg(create_arguments(
            format_raw_input(size, rate) +
                " -pix_fmt gbrp -c:v utvideo -f nut FILE -vf palettegen -c:v png -f image2pipe FILE",
            {&frames_, &palette_}));
    }

    void add(std::int64_t number, const Image& frame) override {
        FfmpegWriter::add(number, frame);
        colors_.add_frame(frame);
    }

    fs::path finish(bool is_complete) override {
        wait_for_ffmpeg();
        const std::optional<Image> exact_palette = colors_.create_palette();
        if (exact_palette) exact_palette_.append(encode_png(*exact_palette));
        start_ffmpeg(create_arguments(
            std::format("-f nut -i FILE -f png_pipe -i FILE -lavfi "
                        "paletteuse=dither={}:diff_mode=rectangle -final_delay {} -f gif FILE",
                        exact_palette ? "none" : "bayer:bayer_scale=4", std::lround(100 / rate_)),
            {&frames_, exact_palette ? &exact_palette_ : &palette_, get_output_file()}));
        return FfmpegWriter::finish(is_complete);
    }

private:
    TemporaryFile frames_;
    TemporaryFile palette_;
    TemporaryFile exact_palette_;
    PaletteBuilder colors_;
    double rate_;
};

class PngSequenceWriter final : public VideoWriter {
public:
    explicit PngSequenceWriter(fs::path pattern) : pattern_(std::move(pattern)) {}

    [[nodiscard]] unsigned get_max_concurrency() const override {
        return std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    }
    void add(std::int64_t number, const Image& frame) override {
        save_png(frame, *format_frame_path(pattern_, number));
    }
    fs::path finish(bool /*is_complete*/) override { return pattern_; }

private:
    fs::path pattern_;
};

}  // namespace

std::unique_ptr<VideoWriter> create_video_writer(const fs::path& output, glm::ivec2 size, double rate) {
    if (get_extension(output) == ".mp4") return std::make_unique<Mp4Writer>(output, size, rate);
    if (get_extension(output) == ".gif") return std::make_unique<GifWriter>(output, size, rate);
    if (format_frame_path(output, 0)) return std::make_unique<PngSequenceWriter>(output);
    throw Error(std::format(
        "{}: this is not a supported video name. Give one such as out.mp4, out.gif or frames/%04d.png.",
        output.string()));
}

double get_playable_rate(const fs::path& output, double rate) {
    return get_extension(output) == ".gif" ? 100 / std::max(std::round(100 / rate), 2.0) : rate;
}

std::optional<fs::path> format_frame_path(const fs::path& pattern, std::int64_t number) {
    const std::string name = pattern.filename().string();
    const std::size_t start = name.rfind('%');
    const std::size_t end =
        start == std::string::npos ? start : name.find_first_not_of("0123456789", start + 1);
    if (get_extension(pattern) != ".png" || end == std::string::npos || name[end] != 'd') return {};
    const int digits = parse_in_range<int>(name.substr(start + 1, end - start - 1), 1, 20).value_or(1);
    return pattern.parent_path() /
           std::format("{}{:0{}}{}", name.substr(0, start), number, digits, name.substr(end + 1));
}

}  // namespace bulkkot
