#include "bulkkot/core/random.hpp"

#include <bit>
#include <format>
#include <random>

#include "bulkkot/core/error.hpp"

namespace bulkkot {
namespace {

/// One step of SplitMix64: a bijection in which every bit changes about half of the result.
std::uint64_t splitmix64(std::uint64_t word) {
    word += 0x9E3779B97F4A7C15U;
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31U);
}

}  // namespace

std::string generate_seed() {
    std::random_device device;
    return std::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

Random::Random(std::string_view seed, std::string_view stream) {
    for (const std::string_view text : {seed, stream}) {
        for (const char byte : text) mix_seed_word(static_cast<unsigned char>(byte));
        mix_seed_word(~static_cast<std::uint64_t>(text.size()));
    }
}

// Each round is invertible, so later words of a long seed do not erase the entropy of earlier ones.
void Random::mix_seed_word(std::uint64_t word) {
    state_[0] = splitmix64(state_[0] ^ state_[3] ^ word);
    for (std::size_t i = 1; i < state_.size(); ++i) state_[i] = splitmix64(state_[i] ^ state_[i - 1]);
}

std::uint64_t Random::next_uint64() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(b * 5, 7) * 9;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

std::uint64_t Random::next_below(std::uint64_t bound) {
    if (bound == 0) throw Error("Random::next_below: bound is 0. Give a bound of 1 or more.");
    // Rejecting the lowest 2^64 mod `bound` values removes the modulo bias.
    const std::uint64_t rejection_threshold = (0 - bound) % bound;
    std::uint64_t value = next_uint64();
    while (value < rejection_threshold) value = next_uint64();
    return value % bound;
}

float Random::uniform(float low, float high) {
    return low + (high - low) * (static_cast<float>(next_uint64() >> 40U) * 0x1p-24F);
}

}  // namespace bulkkot
