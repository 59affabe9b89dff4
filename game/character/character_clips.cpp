#include "game/character/character_clips.hpp"

#include <algorithm>
#include <cctype>

#include "bulkkot/core/strings.hpp"
#include "game/character/gait_analysis.hpp"

namespace game {
namespace {

using bulkkot::Clip;
using bulkkot::pi;
using bulkkot::Sheet;

/// A clip name split into its direction word and the remainder.
struct ParsedClipName {
    explicit ParsedClipName(std::string_view name) {
        // In the order of CharacterClips::Facing.
        constexpr std::array<std::string_view, 8> directions{"right", "left", "up",    "down",
                                                             "east",  "west", "north", "south"};
        std::string spaced;
        for (char last = ' '; const char character : name) {
            if (std::islower(static_cast<unsigned char>(last)) != 0 &&
                std::isupper(static_cast<unsigned char>(character)) != 0)
                spaced += ' ';
            spaced += std::string_view("_-./").contains(character) ? ' ' : character;
            last = character;
        }
        spaced = bulkkot::to_lower(spaced);
        for (const std::string_view word : bulkkot::split(spaced, ' ')) {
            const auto* found = std::ranges::find(directions, word);
            if (found == directions.end())
                base_name += word;
            else
                facing = static_cast<std::size_t>(found - directions.begin()) % 4;
        }
    }

    std::optional<std::size_t> facing;
    std::string base_name;
};

const Clip& select_run_clip(const Sheet& sheet) {
    const auto rank_by_name = [](const Clip& clip) {
        constexpr std::array<std::string_view, 6> ranked_verbs{"swim", "flight", "fly",
                                                               "move", "walk",   "run"};
        const ParsedClipName parsed(clip.name);
        std::ptrdiff_t rank = -1;
        for (const std::string_view& word : ranked_verbs) {
            // Suffixes only, so that "runner_idle" does not match.
            if (parsed.base_name.ends_with(word) || parsed.base_name.ends_with(std::string(word) + "ing") ||
                parsed.base_name.ends_with(std::string(word) + "ning"))
                rank = &word - ranked_verbs.data();
        }
        return std::tuple(clip.frames.size() > 1, rank, -std::ssize(parsed.base_name),
                          4 - parsed.facing.value_or(0));
    };
    const Clip& best_named = *std::ranges::max_element(sheet.clips, {}, rank_by_name);
    const bool has_run_name = !sheet.is_sliced && std::get<1>(rank_by_name(best_named)) >= 0;
    if (has_run_name || sheet.clips.size() == 1) return best_named;

    constexpr std::size_t max_candidates = 64;
    std::pair<double, const Clip*> best{-1, &best_named};
    for (std::size_t candidate_count = 0; const Clip& clip : sheet.clips) {
        if (clip.frames.size() < 2 || (sheet.is_sliced && clip.name.starts_with("column")) ||
            ++candidate_count > max_candidates)
            continue;
        // An animation that wraps over several rows should outscore each row. Run cycles tend to come early.
        const bool is_whole = clip.frames.size() == sheet.frames.size();
        const double score =
            score_run_cycle(sheet, clip) * (is_whole ? 1.25 : std::pow(0.96, candidate_count));
        if (score > best.first) best = {score, &clip};
    }
    return *best.second;
}

/// Returns the first four rows of a sliced sheet, or its four columns, if they are a walk in four directions.
std::optional<std::array<const Clip*, 4>> detect_unnamed_directions(const Sheet& sheet) {
    if (!sheet.is_sliced || sheet.clips.size() < 5) return {};
    const auto rows = detect_directional_clips(sheet, std::span(sheet.clips).subspan<1, 4>());
    return rows ? rows : detect_directional_clips(sheet, std::span(sheet.clips).last<4>());
}

}  // namespace

CharacterClips::CharacterClips(std::shared_ptr<const Sheet> sheet, std::string_view clip,
                               std::string_view faces)
    : sheet_(std::move(sheet)) {
    const auto directions =
        clip.empty() && faces == "auto" ? detect_unnamed_directions(*sheet_) : std::nullopt;
    const Clip& selected = directions     ? *directions->front()
                           : clip.empty() ? select_run_clip(*sheet_)
                                          : sheet_->get_clip(clip);
    clip_name_ = selected.name;
    add_animation(selected);
    if (directions) {
        for (const Facing facing : {right, left, up, down})
            variants_.at(facing) = {facing == right ? 0 : add_animation(*directions->at(facing))};
    } else if (faces == "auto") {
        add_directional_clips(selected);
    }
    if (faces == "up" || faces == "down") art_heading_ = faces == "up" ? -pi / 2 : pi / 2;

    if (!variants_[right] && !variants_[left]) {
        const bool faces_left = faces == "left" || (faces == "auto" && detect_left_facing(*sheet_, selected));
        variants_[faces_left ? left : right] = {0};
    }
    for (const auto& [facing, opposite] : {std::pair(left, right), std::pair(right, left)}) {
        if (!variants_[facing]) variants_[facing] = {variants_[opposite]->animation_index, faces != "front"};
    }

    compute_bounds();
}

void CharacterClips::compute_bounds() {
    const bulkkot::Rect extent = get_clip_bounds(*sheet_, {.frames = frames_});
    // Mirroring about a pivot that is off the body would shift the character.
    const bool has_good_pivot = std::abs(extent.get_center().x) < extent.size().x / 4;
    const glm::vec2 center(has_good_pivot && !art_heading_ ? 0 : extent.get_center().x,
                           extent.get_center().y);
    size_ = 2.0F * glm::max(center - extent.min, extent.max - center) / sheet_->scale;
    if (art_heading_) size_ = glm::vec2(glm::length(size_));
    center_ = center / sheet_->scale;
}

std::size_t CharacterClips::add_animation(Clip clip) {
    clip.passes = 0;
    frames_.insert(frames_.end(), clip.frames.begin(), clip.frames.end());
    animations_.emplace_back(*sheet_, clip);
    return animations_.size() - 1;
}

void CharacterClips::add_directional_clips(const Clip& selected) {
    const ParsedClipName selected_name(selected.name);
    if (selected_name.facing) variants_.at(*selected_name.facing) = {0};
    for (const Clip& clip : sheet_->clips) {
        const ParsedClipName other(clip.name);
        if (other.facing && other.base_name == selected_name.base_name && !variants_.at(*other.facing))
            variants_.at(*other.facing) = {add_animation(clip)};
    }
}

CharacterClips::Pose CharacterClips::get_pose(const Runner& runner, bulkkot::Duration time) const {
    if (art_heading_) return {animations_.front().frame_at(time), false, runner.heading - *art_heading_};
    const Facing vertical = runner.heading < 0 ? up : down;
    const bool is_steep = std::abs(std::abs(runner.heading) - pi / 2) < pi / 4;
    const Variant variant = *variants_.at(is_steep && variants_.at(vertical) ? vertical
                                          : runner.faces_left                ? left
                                                                             : right);
    return {animations_[variant.animation_index].frame_at(time), variant.flip_x, 0};
}

}  // namespace game
