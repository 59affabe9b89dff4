#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace bulkkot {

enum class FontWeight { regular, bold };

struct FontFile {
    std::filesystem::path path;
    /// Face index within the file.
    int index = 0;
};

/// The installed fonts in order of preference: NanumSquareRound, which covers Hangul, the default sans-serif,
/// then any font that adds coverage.
class SystemFonts {
public:
    /// Throws Error if no font is installed.
    explicit SystemFonts(FontWeight weight);
    SystemFonts(SystemFonts&& other) noexcept;
    SystemFonts& operator=(SystemFonts&& other) noexcept;
    ~SystemFonts();

    [[nodiscard]] FontFile get_file(std::uint32_t font) const;
    /// Returns the index of the first font that covers `text`. `requires_color` selects color emoji fonts.
    [[nodiscard]] std::optional<std::uint32_t> find_font(std::u32string_view text,
                                                         bool requires_color = false) const;

private:
    struct List;
    std::unique_ptr<List> list_;
};

}  // namespace bulkkot
