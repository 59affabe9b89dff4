#include "ui/imgui_version.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

#include "bulkkot/io/unicode.hpp"
#include "bulkkot/ui/theme.hpp"

#if IMGUI_VERSION_NUM >= 18700 && IMGUI_VERSION_NUM < 19210
#error "Bulkkot needs Dear ImGui 1.86, or 1.92.1 or later."
#endif

namespace bulkkot::imgui_version {
namespace {

ImVec2 get_mouse_position(const MouseState& mouse) {
    return mouse.inside || mouse.left_down ? theme::to_imgui(mouse.position) : ImVec2(-FLT_MAX, -FLT_MAX);
}

ImFont* add_main_font(ImGuiGlyphBridge& glyph_bridge, float size, ImFontConfig config) {
    const FontFile file = glyph_bridge.get_main_font();
    // The upper bits select an instance of a variable font, which Dear ImGui would reject as a missing face.
    config.FontNo = static_cast<decltype(config.FontNo)>(file.index % 0x10000);
    config.RasterizerMultiply = 1.25F;  // Light text on a dark background looks thinner than it is.
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(file.path.string().c_str(), size, &config);
}

}  // namespace

#if IMGUI_VERSION_NUM < 19210

void set_clipboard(const char* (*read)(void*), void (*write)(void*, const char*)) {
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
}

namespace {

/// A game's own Dear ImGui calls may show any character, and this version does not report a missing one. So
/// each gets an invisible glyph whose texture coordinate is minus its code point, for
/// `request_missing_glyphs` to find.
void add_placeholder_glyphs(ImFont& font) {
    constexpr float side = 0.001F;
    std::vector<ImWchar> missing_code_points;
    for (ImWchar code_point = 0xA0; code_point < 0xFFFE; ++code_point) {
        const bool is_surrogate_or_private = code_point >= 0xD800 && code_point <= 0xF8FF;
        if (!is_surrogate_or_private && font.FindGlyphNoFallback(code_point) == nullptr)
            missing_code_points.push_back(code_point);
    }
    for (const ImWchar code_point : missing_code_points) {
        const float u = -static_cast<float>(code_point);
        font.AddGlyph(nullptr, code_point, 0, 0, side, side, u, 0, u, 0, font.FontSize / 2);
    }
    font.BuildLookupTable();
}

}  // namespace

void request_missing_glyphs(ImGuiGlyphBridge& glyph_bridge, const ImDrawData& frame) {
    for (const ImDrawList* list : std::span(frame.CmdLists, static_cast<std::size_t>(frame.CmdListsCount))) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            if (vertex.uv.x > -0xA0 || !(vertex.uv.x >= -0xFFFF)) continue;
            glyph_bridge.request_glyphs(encode_utf8(std::u32string(1, static_cast<char32_t>(-vertex.uv.x))));
        }
    }
}

// This version bakes glyphs in advance. Only requested ones are baked: all of Hangul would double start-up.
void update_font(ImGuiGlyphBridge& glyph_bridge, const WindowMetrics& metrics) {
    ImFontGlyphRangesBuilder range_builder;
    for (ImWchar code_point = ' '; code_point < 0x80; ++code_point) range_builder.AddChar(code_point);
    std::vector<char32_t> custom_code_points;
    for (const char32_t code_point : glyph_bridge.take_requested_glyphs()) {
        if (glyph_bridge.is_in_main_font(code_point)) {
            range_builder.AddChar(static_cast<ImWchar>(code_point));
        } else {
            custom_code_points.push_back(code_point);
        }
    }
    ImVector<ImWchar> ranges;
    range_builder.BuildRanges(&ranges);

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.TexDesiredWidth = custom_code_points.empty() ? 0 : 4096;
    const float height = std::round(theme::font_size * metrics.pixels_per_unit);
    ImFontConfig config;
    config.GlyphRanges = ranges.Data;
    ImFont* font = add_main_font(glyph_bridge, height, config);
    std::map<int, Image> glyph_images;
    for (const char32_t code_point : custom_code_points) {
        auto [image, offset, advance] = glyph_bridge.rasterize_glyph(code_point, height);
        const int index = atlas.AddCustomRectFontGlyph(font, static_cast<ImWchar>(code_point), image.size().x,
                                                       image.size().y, advance, theme::to_imgui(offset));
        glyph_images[index] = std::move(image);
    }

    unsigned char* bytes = nullptr;
    int width = 0;
    atlas.GetTexDataAsRGBA32(&bytes, &width, nullptr);
    for (const auto& [index, glyph_image] : glyph_images) {
        const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(index);
        for (int y = 0; y < glyph_image.size().y && rect.IsPacked(); ++y)
            std::copy_n(&glyph_image[{0, y}], glyph_image.size().x,
                        reinterpret_cast<Pixel*>(bytes) + std::ptrdiff_t{rect.Y + y} * width + rect.X);
    }
    add_placeholder_glyphs(*font);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    // The font is baked in pixels, and ImGui lays out in screen coordinates.
    ImGui::GetIO().FontGlobalScale = metrics.coordinates_per_unit / metrics.pixels_per_unit;
}

void send_key(GLFWwindow* window, const KeyEvent& event, int printed_key) {
    ImGui_ImplGlfw_KeyCallback(window, printed_key, event.scancode, event.action, event.modifiers);
}

void send_mouse(const MouseState& mouse) {
    ImGui::GetIO().MousePos = get_mouse_position(mouse);
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = mouse.left_down;
}

bool is_escape_pressed() {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
}

#else

namespace {

/// Called by Dear ImGui for a code point that the main font lacks.
bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/,
                ImWchar code_point, ImFontGlyph* glyph, float* advance_only) {
    if (code_point < 0x80) return false;
    const float density = baked->RasterizerDensity;
    const auto [image, offset, advance] =
        ImGuiGlyphBridge::get_current().rasterize_glyph(code_point, baked->Size * density);
    *(advance_only != nullptr ? advance_only : &glyph->AdvanceX) = advance / density;
    if (advance_only != nullptr) return true;
    glyph->Codepoint = code_point;
    glyph->PackId = ImFontAtlasPackAddRect(atlas, image.size().x, image.size().y);
    if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
    const glm::vec4 corners = glm::vec4(offset, offset + glm::vec2(image.size())) / density;
    std::tie(glyph->X0, glyph->Y0, glyph->X1, glyph->Y1) =
        std::tuple(corners.x, corners.y, corners.z, corners.w);
    glyph->Visible = true;
    ImFontAtlasBakedSetFontGlyphBitmap(
        atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
        &image.get_pixels().front().r, ImTextureFormat_RGBA32, 4 * image.size().x);
    return true;
}

}  // namespace

void set_clipboard(const char* (*read)(void*), void (*write)(void*, const char*)) {
    // The default platform functions are the back end's, which bypass the glyph bridge.
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext* gui) {
        return gui->IO.GetClipboardTextFn(nullptr);
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext* gui, const char* text) {
        gui->IO.SetClipboardTextFn(nullptr, text);
    };
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
}

void request_missing_glyphs(ImGuiGlyphBridge& /*glyph_bridge*/, const ImDrawData& /*frame*/) {}

// This version loads glyphs on demand.
void update_font(ImGuiGlyphBridge& glyph_bridge, const WindowMetrics& metrics) {
    glyph_bridge.take_requested_glyphs();
    ImGui::GetStyle().FontSizeBase = theme::font_size;
    ImGui::GetStyle().FontScaleDpi = metrics.coordinates_per_unit;
    ImGuiIO& io = ImGui::GetIO();
    if (!io.Fonts->Fonts.empty()) return;
    // EventRouter has already spread the events over frames.
    io.ConfigInputTrickleEventQueue = false;

    static constexpr std::array<ImWchar, 3> proxy_range{ImGuiGlyphBridge::first_proxy,
                                                        ImGuiGlyphBridge::last_proxy, 0};
    ImFontConfig main;
    main.GlyphExcludeRanges = proxy_range.data();
    add_main_font(glyph_bridge, theme::font_size, main);
    static const ImFontLoader loader = [] {
        ImFontLoader result;
        result.Name = "Bulkkot";
        result.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar code_point) {
            return code_point >= 0x80;
        };
        result.FontBakedLoadGlyph = load_glyph;
        return result;
    }();
    ImFontConfig fallback;
    fallback.MergeMode = true;
    fallback.FontLoader = &loader;
    io.Fonts->AddFont(&fallback);
}

// The back end polls the current modifiers, which may be newer than the event. It applies the keyboard layout
// itself.
void send_key(GLFWwindow* window, const KeyEvent& event, int /*printed_key*/) {
    ImGui_ImplGlfw_KeyCallback(window, event.key, event.scancode, event.action, event.modifiers);
    const auto send_modifier = [&](ImGuiKey modifier, int bit, int left, int right) {
        const bool is_modifier_key = event.key == left || event.key == right;
        ImGui::GetIO().AddKeyEvent(
            modifier, is_modifier_key ? event.action != GLFW_RELEASE : (event.modifiers & bit) != 0);
    };
    send_modifier(ImGuiMod_Ctrl, GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    send_modifier(ImGuiMod_Shift, GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
}

void send_mouse(const MouseState& mouse) {
    ImGui::GetIO().AddMousePosEvent(get_mouse_position(mouse).x, get_mouse_position(mouse).y);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, mouse.left_down);
}

bool is_escape_pressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Escape);
}

#endif

}  // namespace bulkkot::imgui_version
