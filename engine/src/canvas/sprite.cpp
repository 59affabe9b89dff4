#include "bulkkot/canvas/sprite.hpp"

#include <format>

#include "bulkkot/core/error.hpp"

namespace bulkkot {

Sprite::Sprite(Sheet sheet, Atlas& atlas)
    : sheet_(std::move(sheet)), pictures_(std::make_shared<const std::vector<Picture>>(atlas.add(sheet_))) {
    if (sheet_.clips.empty()) throw Error("Sprite: the sheet has no clip. Add one to Sheet::clips.");
    for (const Clip& clip : sheet_.clips) clips_.emplace_back(Animation(sheet_, clip), pictures_);
    sheet_.pages.clear();
}

const SpriteClip& Sprite::operator[](std::string_view clip) const {
    return clips_[static_cast<std::size_t>(&sheet_.get_clip(clip) - sheet_.clips.data())];
}

const Picture& Sprite::frame(std::size_t index) const {
    if (index >= pictures_->size())
        throw Error(std::format("Sprite::frame: the index {} is out of range. It must be from 0 to {}.",
                                index, pictures_->size() - 1));
    return (*pictures_)[index];
}

}  // namespace bulkkot
