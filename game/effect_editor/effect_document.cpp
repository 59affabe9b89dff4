#include "game/effect_editor/effect_document.hpp"

#include <algorithm>
#include <utility>

#include "bulkkot/io/files.hpp"
#include "bulkkot/particles/effect_file.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using bulkkot::Effect;

constexpr std::size_t max_history_size = 500;

}  // namespace

// The path is absolute, because the working directory may be deleted while the document is open.
EffectDocument::EffectDocument(const fs::path& file) : destination(absolute(file)), file_(destination) {
    watcher_.update_stamp(file_);
    history_.push_back({bulkkot::load_effect(file), 0});
    if (bulkkot::is_particle_designer_file(file)) destination.replace_extension(".toml");
    mark_changed();
}

EffectDocument::EffectDocument(Effect effect, fs::path suggested_file)
    : destination(std::move(suggested_file)), history_{{std::move(effect), 0}} {}

void EffectDocument::mark_changed() {
    ++revision_;
    std::vector<fs::path> files = list_image_files(get_effect());
    if (!file_.empty()) files.push_back(file_);
    watcher_.set_files(files);
}

void EffectDocument::apply_edit(Effect effect) {
    if (effect == get_effect()) return;
    validate(effect);
    history_.resize(current_index_ + (std::exchange(editing_, true) ? 0 : 1));
    history_.push_back({std::move(effect), revision_ + 1});
    if (history_.size() > max_history_size) history_.pop_front();
    current_index_ = history_.size() - 1;
    mark_changed();
}

void EffectDocument::cancel_edit() {
    if (!editing_) return;
    undo();
    history_.pop_back();
}

void EffectDocument::undo() {
    finish_edit();
    if (!can_undo()) return;
    --current_index_;
    mark_changed();
}

void EffectDocument::redo() {
    finish_edit();
    if (!can_redo()) return;
    ++current_index_;
    mark_changed();
}

bool EffectDocument::would_overwrite() const {
    if (std::error_code error; !exists(destination, error)) return false;
    return !bulkkot::is_same_file(destination, file_) || file_differs_ || watcher_.has_changed(file_);
}

void EffectDocument::save() {
    finish_edit();
    history_[current_index_].effect = save_effect(get_effect(), destination);
    saved_id_ = history_[current_index_].id;
    watcher_.update_stamp(file_ = destination);
    file_differs_ = false;

    conflicting_effect_.reset();
    mark_changed();
}

void EffectDocument::check_files() {
    watcher_.reload_changed([this](const std::vector<fs::path>& changed_files) {
        // The effect comes first, so that a deleted image that it no longer uses does not block its reload.
        if (std::ranges::contains(changed_files, file_)) {
            file_differs_ = true;
            conflicting_effect_.reset();
            conflicting_effect_ = bulkkot::load_effect(file_);
            if (!is_modified()) resolve_conflict(true);
        }
        for (const fs::path& file : changed_files) {
            if (std::ranges::contains(list_image_files(get_effect()), file)) reload_image(file);
        }
    });
}

void EffectDocument::resolve_conflict(bool use_file_version) {
    if (use_file_version && conflicting_effect_) apply_file_version(std::move(*conflicting_effect_));
    if (!use_file_version) saved_id_ = -1;
    conflicting_effect_.reset();
}

void EffectDocument::apply_file_version(Effect effect) {
    finish_edit();
    apply_edit(std::move(effect));
    finish_edit();
    saved_id_ = history_[current_index_].id;
    file_differs_ = false;
}

void EffectDocument::reload_image(const fs::path& image) {
    const bulkkot::EffectImage reloaded = bulkkot::load_effect_image(image);
    const auto replace_image = [&](Effect effect) {
        for (bulkkot::Emitter& emitter : effect.emitters) {
            if (emitter.picture.file == image) emitter.picture = reloaded;
            if (emitter.texture.file == image) emitter.texture = reloaded;
        }
        validate(effect);
        return effect;
    };
    history_[current_index_].effect = replace_image(get_effect());
    for (Version& version : history_) {
        // A version that is invalid with the new image keeps the old one.
        try {
            version.effect = replace_image(version.effect);
        } catch (const bulkkot::Error&) {
            continue;
        }
    }
    mark_changed();
}

}  // namespace game
