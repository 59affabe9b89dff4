#pragma once

#include <deque>
#include <map>
#include <set>

#include "text/text_shaper.hpp"

namespace bulkkot {

/// Lets Dear ImGui display any text, by adding glyphs to its font on demand.
///
/// Dear ImGui lays out 16-bit characters from one font without shaping. Each emoji, shaped word or
/// right-to-left word is therefore replaced by a proxy: a private-use character whose glyph is its image.
class ImGuiGlyphBridge {
public:
    // The Private Use Area.
    static constexpr char32_t first_proxy = 0xE000;
    static constexpr char32_t last_proxy = 0xF8FF;

    /// A glyph that the main font lacks. Lengths are in pixels.
    struct Glyph {
        Image image;
        /// From the top of the line.
        glm::vec2 offset;
        float advance;
    };

    /// Attaches this to the current Dear ImGui context, and converts proxies to and from the clipboard.
    void attach();
    static ImGuiGlyphBridge& get_current();
    /// Puts plain text on the clipboard.
    static void copy_to_clipboard(const std::string& text);

    /// Replaces words by proxies for Dear ImGui. Their glyphs are available from the next frame.
    std::string encode_text(std::string_view text);
    /// The inverse of `encode_text`.
    [[nodiscard]] std::string decode_text(std::string_view encoded) const;
    /// Requests the glyphs of text that is already encoded.
    void request_glyphs(std::string_view encoded);

    /// Dear ImGui drops typed emoji and proxies. This returns a placeholder, which a text field's filter
    /// converts to the proxy with `decode_keystroke` in the same frame.
    char32_t encode_keystroke(char32_t code_point);
    char32_t decode_keystroke(char32_t keystroke);
    void clear_keystrokes() { keystrokes_.clear(); }

    [[nodiscard]] bool is_stale() const { return is_stale_; }
    /// Returns all non-ASCII code points requested so far, and clears the stale flag.
    const std::set<char32_t>& take_requested_glyphs();
    FontFile get_main_font() { return fonts_.get_system_fonts().get_file(0); }
    bool is_in_main_font(char32_t code_point);
    Glyph rasterize_glyph(char32_t code_point, float line_height);

private:
    char32_t get_proxy(std::u32string_view characters);
    [[nodiscard]] std::u32string resolve_proxy(char32_t code_point) const;

    TextShaper fonts_{FontWeight::regular};
    std::set<char32_t> requested_;
    std::vector<std::u32string> proxy_texts_;
    std::map<std::u32string, char32_t, std::less<>> proxies_;
    bool is_stale_ = true;
    std::string clipboard_text_;
    std::deque<char32_t> keystrokes_;
};

}  // namespace bulkkot
