#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace bulkkot {

/// Returns 128 bits from `std::random_device` as 32 hexadecimal digits.
std::string generate_seed();

/// Hashes 32 bits. It is bit-identical to the hash in the particle shaders.
constexpr std::uint32_t hash_uint32(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
}

/// Hashes `seed` and `index` to a number in [0, 1). The shaders sample a particle's lifetime this way.
constexpr float hash_to_fraction(std::uint32_t seed, std::uint32_t index) {
    return static_cast<float>(hash_uint32(hash_uint32(seed + index) + 0x9E3779B9U) >> 16U) / 65536;
}

/// The xoshiro256** generator of Blackman and Vigna. It has its own distributions, because those of the
/// standard library differ between platforms.
class Random {
public:
    /// Seeds the generator from any text. Different `stream` names give independent sequences for one `seed`.
    explicit Random(std::string_view seed, std::string_view stream = {});

    /// Returns 64 random bits.
    std::uint64_t next_uint64();
    /// Returns 32 random bits.
    std::uint32_t next_uint32() { return static_cast<std::uint32_t>(next_uint64() >> 32U); }
    /// Returns a uniformly distributed integer in [0, `bound`).
    std::uint64_t next_below(std::uint64_t bound);
    /// Returns a uniformly distributed number between `low` and `high`.
    float uniform(float low = 0, float high = 1);
    /// Returns true with the given `probability`.
    bool chance(float probability) { return uniform() < probability; }

    /// Permutes `items` uniformly (Fisher-Yates).
    template <class T>
    void shuffle(std::span<T> items) {
        for (std::size_t remaining = items.size(); remaining > 1; --remaining)
            std::swap(items[remaining - 1], items[next_below(remaining)]);
    }

private:
    void mix_seed_word(std::uint64_t word);

    std::array<std::uint64_t, 4> state_{};
};

}  // namespace bulkkot
