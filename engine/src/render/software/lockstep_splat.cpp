#include "render/software/lockstep_splat.hpp"

#include <bulkkot/opengl.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include "gl/storage.hpp"
#include "render/particles/splat.hpp"
#include "render/software/cost_model.hpp"
#include "render/software/team_kernels.hpp"

namespace bulkkot::software {
namespace {

constexpr std::int64_t word_bytes = 4;

}  // namespace

bool LockstepSplat::supports(const TexturedParticleBatch& batch, const RenderContext& context) const {
    return supports_lockstep(context) && can_splat(batch, context);
}

double LockstepSplat::estimate_cost(const TexturedParticleBatch& batch, const RenderContext& context) const {
    return lockstep_splat_cost.estimate(batch, SplatBlocks(batch, context.pixel_ratio).get_pixel_count(),
                                        context.device);
}

double LockstepSplat::estimate_total_cost(Batches batches, const RenderContext& context) {
    return assignment_.emplace(batches, context).nanoseconds;
}

void LockstepSplat::draw(Batches batches, const SimulateBatch& simulate, RenderContext& context) {
    const TileAssignment assignment = std::exchange(assignment_, {}).value();
    std::vector<Tile> tiles = clear_tiles(assignment);
    if (tiles.empty()) return;
    for (const TexturedParticleBatch* batch : batches)
        splat_batch(simulate(*batch), assignment, tiles, context);
    glMemoryBarrier(GL_PIXEL_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    resolve_tiles(tiles, context);
}

std::vector<LockstepSplat::Tile> LockstepSplat::clear_tiles(const TileAssignment& assignment) {
    std::vector<Tile> tiles;
    std::int32_t words = 0;
    for (const PixelRect& area : assignment.areas) {
        const PixelRect padded = area.get_expanded(TileAssignment::margin);
        tiles.push_back({padded.min, padded.size(), words});
        words += padded.size().x * padded.size().y;
    }
    if (words * word_bytes > light_bytes_) {
        light_bytes_ = word_bytes * std::bit_ceil(static_cast<std::uint32_t>(words));
        gl::allocate_buffer(light_, light_bytes_, "allocating the accumulation buffer of the splat");
    }
    gl::clear_buffer(light_, words * word_bytes);
    return tiles;
}

void LockstepSplat::splat_batch(const SimulatedParticleBatch& simulated, const TileAssignment& assignment,
                                std::span<Tile> tiles, RenderContext& context) {
    const TexturedParticleBatch& batch = simulated.batch;
    const SplatBlocks blocks(batch, context.pixel_ratio);
    const gl::Program& program = splat_program_.use(
        simulated, blocks.format_defines() + gl::format_define("OVERBRIGHT", batch.peak_intensity > 0.99F),
        context);
    gl::bind_as_texture(light_, light_image_, 0, GL_R32UI);
    glBindImageTexture(0, light_image_.name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, light_.name());

    const int team = set_team_size(program, simulated.records);
    const TileAssignment::TileRecords tile_records =
        assignment.partition_records(batch, simulated.records, team, context.pixel_ratio);
    if (tile_records.records.empty()) return;
    context.stream_buffer(records_, std::as_bytes(std::span(tile_records.records)));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, records_.name());

    // Each dispatch processes as many records per tile as the loop iteration limit allows.
    const int iteration_count =
        divide_round_up(std::ranges::max(tile_records.records, {}, &EmissionRecord::count).count, team) *
        blocks.count;
    const int records_per_dispatch =
        group_threads / team * std::max(max_block_iterations / iteration_count, 1);
    for (int offset = 0; offset < tile_records.max_record_count; offset += records_per_dispatch) {
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            tiles[i].first_record = tile_records.starts[i] + offset;
            tiles[i].end_record =
                std::min(tiles[i].first_record + records_per_dispatch, tile_records.starts[i + 1]);
        }
        context.stream_buffer(tiles_, std::as_bytes(tiles));
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, tiles_.name());
        glDispatchCompute(static_cast<GLuint>(tiles.size()), 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        ++context.stats.draw_calls;
    }
    context.stats.splatted_particles += batch.slot_count;
}

void LockstepSplat::resolve_tiles(std::span<const Tile> tiles, RenderContext& context) {
    glm::ivec2 required_size{};
    for (const Tile& tile : tiles)
        required_size = {std::max(required_size.x, tile.size.x), required_size.y + tile.size.y};
    if (required_size.x > tile_texture_size_.x || required_size.y > tile_texture_size_.y) {
        tile_texture_size_ = glm::max(tile_texture_size_, divide_round_up(required_size, 512) * 512);
        tile_texture_ = gl::create_texture(tile_texture_size_, GL_RGBA);
    }
    glBindTexture(GL_TEXTURE_2D, tile_texture_.name());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, light_.name());
    for (int row = 0; const Tile& tile : tiles) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, row, tile.size.x, tile.size.y, GL_BGRA, GL_UNSIGNED_BYTE,
                        gl::to_buffer_offset(static_cast<std::size_t>(tile.first_word * word_bytes)));
        row += tile.size.y;
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    gl::PipelineState state = context.direct_to_surface(
        {.blend = gl::BlendState{GL_ONE, GL_ONE, GL_ZERO, GL_ONE}, .texture = tile_texture_.name()});
    for (int row = 0; const Tile& tile : tiles) {
        const PixelRect inner = PixelRect{{0, 0}, tile.size}.get_expanded(-TileAssignment::margin);
        state.viewport = inner.get_translated(tile.corner);
        blitter_.blit(inner.get_translated({0, row}), tile_texture_size_, state, context);
        row += tile.size.y;
    }
}

std::int64_t LockstepSplat::get_allocated_bytes() const {
    return light_bytes_ + word_bytes * tile_texture_size_.x * tile_texture_size_.y;
}

}  // namespace bulkkot::software
