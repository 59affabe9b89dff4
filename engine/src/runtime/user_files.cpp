#include "runtime/user_files.hpp"

#include <format>

#include "bulkkot/core/strings.hpp"
#include "bulkkot/io/files.hpp"
#include "platform/system.hpp"

namespace bulkkot {

std::filesystem::path get_default_settings_file(const Game& game) {
    return get_config_directory() / to_lower(game.title) / "settings.toml";
}

std::filesystem::path create_user_file_path(const Game& game, std::string_view directory_kind,
                                            std::string_view scene, std::string_view extension) {
    return find_unused_path(platform::get_user_directory(get_home_directory(), directory_kind) / game.title /
                            std::format("{}-{}{}", scene, format_timestamp(), extension));
}

}  // namespace bulkkot
