#include "ui/imgui_glyph_bridge.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

#include "bulkkot/io/unicode.hpp"
#include "text/text_image.hpp"
#include "ui/imgui_version.hpp"

namespace bulkkot {
namespace {

constexpr std::size_t max_proxy_length = 32;
constexpr char32_t placeholder = U'\uFFFC';

bool is_ascii(char32_t code_point) {
    return code_point < 0x80;
}

bool needs_proxy(char32_t code_point) {
    return code_point > 0xFFFF ||
           (code_point >= ImGuiGlyphBridge::first_proxy && code_point <= ImGuiGlyphBridge::last_proxy) ||
           needs_shaping(code_point);
}

/// Returns the length of the first word of `text`. A word ends at the next ASCII character, except for a
/// space between two words that need shaping.
std::size_t get_word_length(std::u32string_view text) {
    const auto joins_words = [&](std::size_t index) {
        return text[index] == ' ' && index + 1 < text.size() && needs_shaping(text[index - 1]) &&
               needs_shaping(text[index + 1]);
    };
    if (is_ascii(text[0]) && (text[0] <= ' ' || text.size() == 1 || !is_combining(text[1]))) return 1;
    std::size_t length = 1;
    while (length < std::min(text.size(), max_proxy_length) &&
           (!is_ascii(text[length]) || joins_words(length)))
        ++length;
    return length;
}

}  // namespace

void ImGuiGlyphBridge::attach() {
    ImGui::GetIO().UserData = this;
    imgui_version::set_clipboard(
        [](void*) {
            const char* text = glfwGetClipboardString(nullptr);
            return (get_current().clipboard_text_ = get_current().encode_text(text != nullptr ? text : ""))
                .c_str();
        },
        [](void*, const char* text) { copy_to_clipboard(get_current().decode_text(text)); });
}

ImGuiGlyphBridge& ImGuiGlyphBridge::get_current() {
    return *static_cast<ImGuiGlyphBridge*>(ImGui::GetIO().UserData);
}

void ImGuiGlyphBridge::copy_to_clipboard(const std::string& text) {
    glfwSetClipboardString(nullptr, text.c_str());
}

std::string ImGuiGlyphBridge::encode_text(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return is_ascii(byte); }))
        return std::string(text);
    const std::u32string characters = decode_utf8(text);
    std::u32string replaced;
    for (std::u32string_view rest = characters; !rest.empty();) {
        const std::u32string_view word = rest.substr(0, get_word_length(rest));
        replaced += std::ranges::any_of(word, needs_proxy) ? std::u32string(1, get_proxy(word))
                                                           : std::u32string(word);
        rest.remove_prefix(word.size());
    }
    std::string result = encode_utf8(replaced);
    request_glyphs(result);
    return result;
}

std::string ImGuiGlyphBridge::decode_text(std::string_view encoded) const {
    std::u32string characters;
    for (const char32_t code_point : decode_utf8(encoded)) characters += resolve_proxy(code_point);
    return encode_utf8(characters);
}

void ImGuiGlyphBridge::request_glyphs(std::string_view encoded) {
    for (const char32_t code_point : decode_utf8(encoded))
        is_stale_ |= !is_ascii(code_point) && requested_.insert(code_point).second;
}

char32_t ImGuiGlyphBridge::encode_keystroke(char32_t code_point) {
    if (code_point <= 0xFFFF) return code_point;
    keystrokes_.push_back(get_proxy({&code_point, 1}));
    return placeholder;
}

char32_t ImGuiGlyphBridge::decode_keystroke(char32_t keystroke) {
    if (keystroke != placeholder || keystrokes_.empty()) return keystroke;
    const char32_t code_point = keystrokes_.front();
    keystrokes_.pop_front();
    return code_point;
}

char32_t ImGuiGlyphBridge::get_proxy(std::u32string_view characters) {
    if (const auto found = proxies_.find(characters); found != proxies_.end()) return found->second;
    const auto code_point = static_cast<char32_t>(first_proxy + proxy_texts_.size());
    if (code_point > last_proxy) return U'\uFFFD';
    proxies_.emplace(proxy_texts_.emplace_back(characters), code_point);
    return code_point;
}

std::u32string ImGuiGlyphBridge::resolve_proxy(char32_t code_point) const {
    const bool is_proxy = code_point >= first_proxy && code_point - first_proxy < proxy_texts_.size();
    return is_proxy ? proxy_texts_[code_point - first_proxy] : std::u32string(1, code_point);
}

const std::set<char32_t>& ImGuiGlyphBridge::take_requested_glyphs() {
    is_stale_ = false;
    return requested_;
}

bool ImGuiGlyphBridge::is_in_main_font(char32_t code_point) {
    return !needs_proxy(code_point) && fonts_.get_system_fonts().find_font({&code_point, 1}) == 0U;
}

ImGuiGlyphBridge::Glyph ImGuiGlyphBridge::rasterize_glyph(char32_t code_point, float line_height) {
    // Dear ImGui's font size is the line height, which is slightly more than the em size.
    const auto em = static_cast<int>(std::lround(0.87F * line_height));
    const std::string text = encode_utf8(resolve_proxy(code_point));
    const GlyphImage glyph = rasterize_text(fonts_, text, em);
    const float advance = fonts_.measure_width(text, em);
    Image image(glm::clamp(glyph.image.size(), 1, 4000));
    image.paste(glyph.image, {0, 0});
    return {std::move(image),
            glm::round(glm::vec2(advance / 2, 0.8F * line_height)) + glm::vec2(glyph.offset), advance};
}

}  // namespace bulkkot
