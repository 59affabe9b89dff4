#pragma once

#include <deque>

#include "bulkkot/app/app.hpp"

namespace bulkkot {

/// Adapts the Callbacks and the effects of an App to the Scene interface.
class CallbackScene final : public Scene {
public:
    CallbackScene(const Callbacks& callbacks, std::deque<ParticleSystem>& effects)
        : callbacks_(&callbacks), effects_(&effects) {}

    void update(const Tick& tick) override {
        if (callbacks_->update) callbacks_->update(tick);
        for (ParticleSystem& effect : *effects_) effect.advance(tick.start, tick.end());
    }
    void draw(Canvas& canvas) const override { callbacks_->draw(canvas); }
    void draw_controls(UiContext& /*ui*/) override {
        if (callbacks_->panel) callbacks_->panel();
    }
    void update_ui(UiContext& /*ui*/) override {
        if (callbacks_->windows) callbacks_->windows();
    }

private:
    const Callbacks* callbacks_;
    std::deque<ParticleSystem>* effects_;
};

}  // namespace bulkkot
