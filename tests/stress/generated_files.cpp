#include "tests/stress/generated_files.hpp"

#include <zlib.h>

#include <format>

#include "image/codecs/codecs.hpp"
#include "tests/support/process.hpp"

namespace test {

std::string join_generated(int count, const std::function<std::string(int)>& generate_item,
                           std::string_view separator) {
    std::string text;
    for (int i = 0; i < count; ++i) text.append(i > 0 ? separator : "") += generate_item(i);
    return text;
}

std::string create_png_header(glm::ivec2 size) {
    std::string png = encode_png(bulkkot::Image({1, 1}));
    const auto write_big_endian = [&](std::size_t offset, std::uint64_t number) {
        for (std::size_t i = 0; i < 4; ++i) png[offset + i] = static_cast<char>(number >> (24 - 8 * i));
    };
    write_big_endian(16, static_cast<std::uint64_t>(size.x));
    write_big_endian(20, static_cast<std::uint64_t>(size.y));
    write_big_endian(29, crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17));
    return png;
}

std::string create_gif(glm::ivec2 size, int frame_count) {
    using namespace std::string_literals;
    std::string gif = "GIF89a";
    for (const int byte : {size.x, size.x >> 8, size.y, size.y >> 8}) gif += static_cast<char>(byte);
    return gif + "\x80\0\0\xFF\0\0\0\0\xFF"s +
           join_generated(frame_count, [](int) { return ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s; }) + ';';
}

// Deflate blocks are independent after Z_FULL_FLUSH, so the block for 1 MiB can be repeated. The stream has
// no trailer.
std::string create_gzip_bomb(int mebibytes) {
    const TemporaryDirectory directory;
    gzFile gzip_file = gzopen((directory / "one.gz").c_str(), "wb9");
    const std::string zeros(1U << 20U, '\0');
    gzwrite(gzip_file, zeros.data(), static_cast<unsigned>(zeros.size()));
    gzflush(gzip_file, Z_FULL_FLUSH);
    const std::string one_block = read_contents(directory / "one.gz");
    gzclose(gzip_file);
    constexpr std::size_t header_size = 10;
    const std::string all_blocks = one_block.substr(0, header_size) + join_generated(mebibytes, [&](int) {
                                       return one_block.substr(header_size);
                                   });
    Process base64({"base64", directory.create_file("all.gz", all_blocks)}, {}, "/");
    base64.wait_for_exit();
    return base64.read_stdout();
}

std::string create_json_atlas(int frame_count) {
    const auto format_frame = [](int i) {
        return std::format(R"("clip{}_{}":{{"frame":{{"x":0,"y":0,"w":8,"h":8}}}})", i / 10, i % 10);
    };
    return R"({"meta":{"image":"page.png"},"frames":{)" + join_generated(frame_count, format_frame, ",") +
           "}}";
}

std::string create_xml_atlas(int frame_count) {
    const auto format_frame = [](int i) {
        return std::format("<SubTexture name='run{}' width='8' height='8'/>\n", i);
    };
    return "<TextureAtlas imagePath='page.png'>" + join_generated(frame_count, format_frame) +
           "</TextureAtlas>";
}

std::string create_gdx_atlas(int frame_count) {
    return "page.png\n" + join_generated(frame_count, [](int i) {
               return std::format("run\nindex:{}\nbounds:0,0,8,8\n", i);
           });
}

std::string create_show(int cue_count) {
    return join_generated(
        cue_count, [](int i) { return std::format("# Cue {0}\n[[cue]]\ntime = {0}\nshell = 'peony'\n", i); });
}

std::string create_replay(int event_count) {
    return std::format(
        R"({{"version":1,"scene":"wander","seed":"1","size":[320,200],"ticks":{},"settings":{{}},"events":[{}]}})",
        event_count,
        join_generated(
            event_count, [](int i) { return std::format(R"({{"tick":{}}})", i); }, ","));
}

}  // namespace test
