#include "bulkkot/particles/particle_system.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "bulkkot/core/random.hpp"
#include "bulkkot/core/strings.hpp"
#include "particles/particle_system_state.hpp"

namespace bulkkot {
namespace {

/// A play that deviates from a straight line by at most this many pixels needs no new record.
constexpr float max_path_deviation = 0.1F;

/// Below this count, collecting plays individually takes negligible time.
constexpr std::size_t min_cached_play_count = 512;
/// Keeps the slots of a BurstPage within one record.
constexpr double max_cached_burst_slots = 1 << 20;

constexpr Duration max_advance = std::chrono::hours(1);
/// Larger values could overflow in products.
constexpr float max_magnitude = 1e9F;

template <glm::length_t length>
void check_magnitude(std::string_view name, glm::vec<length, float> value) {
    for (glm::length_t i = 0; i < length; ++i) {
        if (!(std::abs(value[i]) <= max_magnitude))
            throw Error(std::format("ParticleSystem: {} cannot contain {}. Give a finite number within ±1e9.",
                                    name, value[i]));
    }
}

void check_magnitude(std::string_view name, Duration time) {
    if (std::abs(to_seconds(time)) > max_time_seconds)
        throw Error(std::format("ParticleSystem: {} cannot be {:g} s. Give a time within ±1e9 s.", name,
                                to_seconds(time)));
}

void update_motion(PlayState& state, Duration to) {
    const bool moved = state.position != state.target_position;
    const Duration from = std::max(state.emitted_until, Duration());
    if (to <= from) return;
    if (moved ? glm::distance(state.segment.get_position(to), state.target_position) > max_path_deviation
              : state.segment.velocity != glm::vec2()) {
        state.segment.start_time = from;
        state.segment.origin = state.position;
        state.segment.velocity =
            (state.target_position - state.position) / static_cast<float>(to_seconds(to - from));
    }
    if (moved) state.segment.launch_velocity = {};
    state.position = state.target_position;
}

}  // namespace

PreparedEffect::PreparedEffect(Effect valid_effect) : effect(std::move(valid_effect)) {
    for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
        const SubEmitterChain& chain = chains.emplace_back(effect, i);
        const Emitter& root = chain.get_root();
        is_cacheable = is_cacheable && root.space == Space::world && root.rate == 0 && root.spacing == 0 &&
                       root.burst * chain.count_slots_per_root() <= max_cached_burst_slots;
        std::optional<EmissionSchedule>& schedule = schedules.emplace_back();
        if (effect.emitters[i].is_child()) continue;
        schedule.emplace(effect, effect.emitters[i]);
        end_time = std::max(end_time, schedule->end_time);
        max_lifetime = std::max(max_lifetime, schedule->max_lifetime);
    }
}

ParticleSystem::ParticleSystem(Effect effect) : state_(std::make_unique<ParticleSystemState>()) {
    set_effect(std::move(effect));
}

ParticleSystem::ParticleSystem(ParticleSystem&& other) noexcept = default;
ParticleSystem& ParticleSystem::operator=(ParticleSystem&& other) noexcept = default;
ParticleSystem::~ParticleSystem() = default;

const Effect& ParticleSystem::effect() const {
    return state_->prepared->effect;
}

std::optional<Duration> ParticleSystem::advanced_to() const {
    return state_->advanced_to;
}

std::size_t ParticleSystem::get_play_count() const {
    return state_->plays.size();
}

void ParticleSystem::set_effect(Effect effect) {
    validate(effect);
    state_->clear_burst_caches();
    state_->prepared = std::make_shared<const PreparedEffect>(std::move(effect));
}

PlayId ParticleSystem::play(const Play& play) {
    check_magnitude("the position of a play", play.position);
    check_magnitude("the anchor of a play", play.anchor.value_or(glm::vec2()));
    check_magnitude("the velocity of a play", play.velocity);
    check_magnitude("the rotation of a play", glm::vec2(play.rotation));
    if (play.color) check_magnitude("the color of a play", *play.color);
    if (play.start) check_magnitude("the start of a play", *play.start);
    for (const auto& [name, scale] :
         {std::pair("scale", play.scale), {"obstacle_scale", play.obstacle_scale}}) {
        if (!(scale > 0 && scale <= 1e4F))
            throw Error(
                std::format("ParticleSystem: the {} of a play is {}, and must be above 0, up to 10,000.",
                            name, format_number(scale)));
    }

    const PlayId id{(*state_->next_id)++};
    const MotionSegment stationary{
        .origin = play.position, .launch_velocity = play.velocity, .rotation = play.rotation};
    Play& stored = state_->plays
                       .emplace_back(PlayState{id, play, -EmissionSchedule::never, stationary, play.position,
                                               play.position})
                       .play;
    stored.start = play.start.value_or(state_->advanced_to.value_or(Duration()));
    stored.lasts = std::clamp(play.lasts, -EmissionSchedule::never, EmissionSchedule::never);
    stored.seed = play.seed.value_or(~static_cast<std::uint32_t>(id));
    return id;
}

void ParticleSystem::move(PlayId id, glm::vec2 position) {
    check_magnitude("the position of a play", position);
    if (PlayState* play_state = state_->find_play(id)) play_state->target_position = position;
}

void ParticleSystem::teleport(PlayId id, glm::vec2 position) {
    check_magnitude("the position of a play", position);
    if (PlayState* play_state = state_->find_play(id)) {
        play_state->position = play_state->target_position = play_state->segment.origin = position;
        play_state->segment.velocity = {};
    }
}

void ParticleSystem::turn(PlayId id, float rotation) {
    check_magnitude("the rotation of a play", glm::vec2(rotation));
    if (PlayState* play_state = state_->find_play(id)) play_state->segment.rotation = rotation;
}

void ParticleSystem::set_flow(PlayId id, float flow) {
    check_magnitude("the flow of a play", glm::vec2(flow));
    if (PlayState* play_state = state_->find_play(id)) play_state->segment.flow = std::max(flow, 0.0F);
}

void ParticleSystem::stop(PlayId id) {
    if (PlayState* play_state = state_->find_play(id))
        play_state->play.lasts = std::min(play_state->play.lasts, play_state->emitted_until);
}

void ParticleSystem::advance(Duration from, Duration to) {
    check_magnitude("the time to advance from", from);
    check_magnitude("the time to advance to", to);
    // Every emission in the interval is kept in memory.
    if (to - from > max_advance)
        throw Error(
            std::format("ParticleSystem::advance: to - from is {:g} s, which is over an hour. To seek, pass "
                        "the later time as both.",
                        to_seconds(to - from)));
    state_->advanced_to = to;
    state_->drop_finished_plays(from);
    for (PlayState& play_state : state_->plays | std::views::drop(state_->cached_play_count)) {
        if (to < *play_state.play.start) continue;
        // Prewarmed particles spawn before any movement.
        if (play_state.emitted_until < Duration())
            state_->emit(play_state, from - *play_state.play.start, Duration());
        state_->emit(play_state, from - *play_state.play.start, to - *play_state.play.start);
    }
    if (state_->prepared->is_cacheable && state_->plays.size() >= min_cached_play_count)
        state_->cache_closed_plays();
}

PlayState* ParticleSystemState::find_play(PlayId id) {
    const auto found = std::ranges::lower_bound(plays, id, {}, &PlayState::id);
    return found != plays.end() && found->id == id ? &*found : nullptr;
}

void ParticleSystemState::drop_finished_plays(Duration time) {
    const auto is_finished = [&](const PlayState& state) {
        return time - *state.play.start >
               std::min(prepared->end_time, state.play.lasts) + prepared->max_lifetime;
    };
    // Cached plays are not iterated, so one that finishes out of order is removed when it reaches the front.
    for (; cached_play_count > 0 && is_finished(plays.front()); --cached_play_count) plays.pop_front();
    for (BurstCache& cache : burst_caches) cache.drop_pages_before(time - prepared->max_lifetime);
    plays.erase(std::remove_if(plays.begin() + cached_play_count, plays.end(), is_finished), plays.end());
}

void ParticleSystemState::cache_closed_plays() {
    burst_caches.resize(prepared->effect.emitters.size());
    for (const PlayState& state : plays | std::views::drop(cached_play_count)) {
        // An earlier effect may have left streams.
        const auto has_stream = [](const SpawnScheduler& scheduler) {
            return !std::ranges::all_of(scheduler.get_emissions(), &Emission::is_burst);
        };
        if (state.emitted_until + Duration(1) < std::min(prepared->end_time, state.play.lasts) ||
            std::ranges::any_of(state.schedulers, has_stream))
            return;
        for (auto [cache, scheduler, root] :
             std::views::zip(burst_caches, state.schedulers, prepared->effect.emitters)) {
            for (const Emission& burst : scheduler.get_emissions()) {
                const Duration birth_time = *state.play.start + burst.birth_time;
                cache.append(state.create_record(burst, root, birth_time, 0), birth_time);
            }
        }
        ++cached_play_count;
    }
}

void ParticleSystemState::clear_burst_caches() {
    // `advance` has skipped these plays, and a new effect must not emit for the time that they missed.
    for (PlayState& state : plays | std::views::take(std::exchange(cached_play_count, 0)))
        emit(state, Duration(), *advanced_to - *state.play.start);
    burst_caches.clear();
}

void ParticleSystemState::emit(PlayState& state, Duration from, Duration to) const {
    update_motion(state, to);
    const std::vector<Emitter>& emitters = prepared->effect.emitters;
    while (state.schedulers.size() < emitters.size()) {
        const auto index = static_cast<std::uint32_t>(state.schedulers.size());
        state.schedulers.emplace_back(hash_uint32(hash_uint32(*state.play.seed) + index));
    }
    // Include births at exactly `to`, so that they can be drawn at that time.
    const Duration end = to + Duration(1);
    for (std::size_t i = 0; i < emitters.size(); ++i) {
        const std::optional<EmissionSchedule>& schedule = prepared->schedules[i];
        if (!schedule) continue;
        state.schedulers[i].emit(
            {emitters[i], *schedule, state.segment, state.play.scale, state.emitted_until + Duration(1),
             std::min({end, schedule->end_time, state.play.lasts}), from - schedule->max_lifetime});
    }
    state.emitted_until = std::max(state.emitted_until, to);
}

}  // namespace bulkkot
