#include "canvas/command_recorder.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "canvas/atlas_page.hpp"

namespace bulkkot {
namespace {

/// The batching rule. Returns the geometry of the last command if that has the same geometry type, transform
/// and clip, and a compatible material. Otherwise it starts a new command.
template <class Geometry>
Geometry& join_or_start_command(std::vector<DrawCommand>& commands, const std::shared_ptr<AtlasPage>& texture,
                                Filter filter, Transform transform, const std::optional<PixelRect>& clip) {
    const auto can_join = [&](const DrawCommand& open) {
        const Material& material = open.material;
        return std::holds_alternative<Geometry>(open.geometry) && open.transform == transform &&
               open.clip == clip &&
               (!texture || !material.texture || (material.texture == texture && material.filter == filter));
    };
    if (commands.empty() || !can_join(commands.back())) commands.push_back({Geometry{}, {}, transform, clip});
    DrawCommand& command = commands.back();
    if (texture && !command.material.texture) command.material = {texture, filter};
    return *std::get_if<Geometry>(&command.geometry);
}

template <class T>
void append_elements(std::vector<T>& destination, std::vector<T> source) {
    if (destination.empty()) {
        destination = std::move(source);
    } else {
        destination.append_range(source | std::views::as_rvalue);
    }
}

void append_geometry(QuadGeometry& destination, QuadGeometry source) {
    append_elements(destination.quads, std::move(source.quads));
    destination.area += source.area;
    destination.has_shapes |= source.has_shapes;
}

void append_geometry(ParticleGeometry& destination, ParticleGeometry source) {
    append_elements(destination.batches, std::move(source.batches));
}

}  // namespace

std::vector<DrawCommand>& CommandRecorder::get_layer(int layer) {
    if (open_layer_ == nullptr || open_layer_->first != layer)
        open_layer_ = &*layers_.try_emplace(layer).first;
    return open_layer_->second;
}

void CommandRecorder::add_quad(const Quad& quad, const std::shared_ptr<AtlasPage>& texture, Filter filter,
                               int layer) {
    auto& geometry = join_or_start_command<QuadGeometry>(get_layer(layer), texture, filter, transform, clip);
    geometry.quads.push_back(quad);
    geometry.area += quad.get_area();
    if (!texture) geometry.has_shapes = true;
}

void CommandRecorder::add_particles(TexturedParticleBatch batch, int layer) {
    join_or_start_command<ParticleGeometry>(get_layer(layer), nullptr, {}, transform, clip)
        .batches.push_back(std::move(batch));
}

void CommandRecorder::add_offscreen(std::span<const AtlasRegion> levels, CommandList contents) {
    std::vector<CommandRecorder*> recorders{this};
    while (recorders.back()->parent != nullptr) recorders.push_back(recorders.back()->parent);
    std::vector<OffscreenCommands>& offscreens = recorders.back()->list.offscreens;

    // If the target was already filled in this frame, the commands that sample it are redirected to a copy.
    if (std::ranges::contains(offscreens, levels.front().page, &OffscreenCommands::page)) {
        for (const auto& [page, texels] : levels) {
            std::vector<DrawCommand*> readers;
            for (CommandRecorder* recorder : recorders) readers.append_range(recorder->find_commands(page));
            if (readers.empty()) continue;
            const auto copy = std::make_shared<AtlasPage>(page->size, /*is_target=*/true);
            offscreens.push_back({copy, std::make_shared<CommandList>(create_copy_list(page, page->size))});
            for (DrawCommand* reader : readers) reader->material.texture = copy;
        }
    }
    offscreens.push_back({levels.front().page, std::make_shared<CommandList>(std::move(contents))});
}

std::vector<DrawCommand*> CommandRecorder::find_commands(const std::shared_ptr<AtlasPage>& texture) {
    std::vector<DrawCommand*> found;
    for (DrawCommand& command : layers_ | std::views::values | std::views::join) {
        if (command.material.texture == texture) found.push_back(&command);
    }
    return found;
}

CommandList CommandRecorder::finish() {
    CommandList result = std::move(list);
    for (DrawCommand& command : layers_ | std::views::values | std::views::join) {
        const auto merge_geometry = [&]<class Geometry>(Geometry& geometry) {
            append_geometry(
                join_or_start_command<Geometry>(result.commands, command.material.texture,
                                                command.material.filter, command.transform, command.clip),
                std::move(geometry));
        };
        std::visit(merge_geometry, command.geometry);
    }
    layers_.clear();
    open_layer_ = nullptr;
    return result;
}

}  // namespace bulkkot
