#include <gmock/gmock.h>

#include "bulkkot/image/image_file.hpp"
#include "bulkkot/particles/effect_file.hpp"
#include "game/effect_editor/effect_document.hpp"
#include "game/effect_editor/effect_player.hpp"
#include "game/effect_editor/emitter_list.hpp"
#include "game/presets.hpp"
#include "particles/particle_batch.hpp"
#include "tests/support/temporary_directory.hpp"

namespace game {
namespace {

using bulkkot::Effect;
using bulkkot::Emitter;
using testing::HasSubstr;

struct EffectDocumentTest : testing::Test {
    test::TemporaryDirectory directory;
    std::filesystem::path file = directory.create_file("a.toml", "[[emitter]]\nburst = 1\n");
    EffectDocument document{file};

    [[nodiscard]] int get_burst() const { return document.get_effect().emitters[0].burst; }

    void set_burst(int count) {
        Effect effect = document.get_effect();
        effect.emitters[0].burst = count;
        document.apply_edit(effect);
    }

    void rewrite_file(const std::string& keys) {
        static_cast<void>(directory.create_file("a.toml", "[[emitter]]\n" + keys));
        document.check_files();
    }
};

TEST_F(EffectDocumentTest, CancelRevertsOnlyTheUnfinishedEdit) {
    set_burst(2);
    document.finish_edit();
    set_burst(3);
    set_burst(4);
    document.cancel_edit();
    document.cancel_edit();
    EXPECT_EQ(get_burst(), 2);
    EXPECT_FALSE(document.can_redo());
}

TEST_F(EffectDocumentTest, ADragIsOneStepAndUndoingToTheSavedVersionIsUnmodified) {
    set_burst(2);
    set_burst(3);
    document.finish_edit();
    set_burst(4);
    EXPECT_THROW(set_burst(-1), bulkkot::Error);
    document.undo();
    EXPECT_EQ(get_burst(), 3);
    document.undo();
    EXPECT_FALSE(document.is_modified() || document.can_undo());
    document.redo();
    document.save();
    EXPECT_FALSE(document.is_modified());
    EXPECT_EQ(bulkkot::load_effect(file).emitters[0].burst, 3);
    set_burst(5);
    EXPECT_FALSE(document.can_redo());
    document.check_files();
    EXPECT_FALSE(document.has_conflict() || document.would_overwrite())
        << "its own save is no change on disk";
}

TEST_F(EffectDocumentTest, ChangedFileReloadsAndInvalidFileKeepsTheLastValidVersion) {
    rewrite_file("burst = 20");
    EXPECT_EQ(get_burst(), 20);
    rewrite_file("burst = 'many'");
    EXPECT_EQ(get_burst(), 20);
    EXPECT_THAT(document.get_error(), HasSubstr("a.toml:2: burst"));
    EXPECT_TRUE(document.would_overwrite());
    rewrite_file("burst = 300");
    EXPECT_EQ(get_burst(), 300);
    EXPECT_EQ(document.get_error(), "");
    EXPECT_FALSE(document.is_modified() || document.would_overwrite());
}

TEST_F(EffectDocumentTest, FileChangeConflictsWithUnsavedEdits) {
    set_burst(2);
    rewrite_file("burst = 30");
    ASSERT_TRUE(document.has_conflict());
    document.resolve_conflict(false);
    EXPECT_EQ(get_burst(), 2);
    EXPECT_TRUE(document.is_modified() && document.would_overwrite());
    rewrite_file("burst = 400");
    document.resolve_conflict(true);
    EXPECT_EQ(get_burst(), 400);
    document.undo();
    EXPECT_EQ(get_burst(), 2);
}

TEST_F(EffectDocumentTest, TextureReloadsAndMissingTextureIsRetried) {
    rewrite_file("texture = 't.png'");
    EXPECT_THAT(document.get_error(), HasSubstr("t.png"));
    save_png(bulkkot::Image({2, 2}), directory / "t.png");
    for (int frame = 0; frame < 60; ++frame) document.check_files();
    ASSERT_EQ(document.get_error(), "");

    static_cast<void>(directory.create_file("t.png", "half written"));
    document.check_files();
    EXPECT_THAT(document.get_error(), HasSubstr("t.png: this is not a PNG"));
    save_png(bulkkot::Image({30, 30}), directory / "t.png");
    document.check_files();
    EXPECT_EQ(document.get_effect().emitters[0].texture.image->size().x, 30);
    EXPECT_EQ(document.get_error(), "");
    EXPECT_FALSE(document.is_modified());
}

TEST_F(EffectDocumentTest, DeletedTextureDoesNotBlockAFileThatNoLongerUsesIt) {
    save_png(bulkkot::Image({2, 2}), directory / "t.png");
    rewrite_file("texture = 't.png'");
    std::filesystem::remove(directory / "t.png");
    document.check_files();
    EXPECT_THAT(document.get_error(), HasSubstr("t.png"));
    rewrite_file("burst = 7");
    EXPECT_EQ(get_burst(), 7);
    EXPECT_EQ(document.get_error(), "");
}

TEST_F(EffectDocumentTest, ImportAndPresetSaveAsTomlAndDetectOverwrites) {
    const EffectDocument imported(directory.create_file("a.pex", "<c><maxParticles value='5'/></c>"));
    EXPECT_EQ(imported.destination, file);
    EXPECT_TRUE(imported.would_overwrite());
    for (const std::string_view name : other_preset_names) {
        EffectDocument preset_document(load_preset(name), directory / "new" / (std::string(name) + ".toml"));
        EXPECT_FALSE(preset_document.would_overwrite());
        preset_document.save();
        EXPECT_EQ(bulkkot::load_effect(preset_document.destination).emitters.size(),
                  preset_document.get_effect().emitters.size());
    }
}

TEST(EffectPlayer, SeekResultIsIndependentOfSceneTime) {
    using namespace std::chrono_literals;
    EffectPlayer player(load_preset("peony"), {.seed = 1});
    for (const bulkkot::Duration now : {1s, 77s}) {
        player.seek(700ms, now);
        const bulkkot::ParticleBatch batch =
            collect_batches(player.get_system(), player.to_effect_time(now), {{-9, -9}, {9, 9}}).at(0);
        EXPECT_EQ(batch.time, 700ms);
        EXPECT_FLOAT_EQ(batch.records.at(0).age, 0.7F);
    }
}

TEST(EmitterList, EveryChangeLeavesAValidEffect) {
    Effect effect = load_preset("crossette");
    const auto edit = [&](std::size_t index, const auto& change) {
        Emitter emitter = effect.emitters[index];
        change(emitter);
        replace_emitter(effect, index, emitter);
        validate(effect);
    };
    edit(0, [](Emitter& emitter) { emitter.name = "renamed"; });
    EXPECT_EQ(effect.emitters[2].parent, "renamed");
    edit(1, [](Emitter& emitter) { emitter.trigger = bulkkot::Trigger::birth; });
    const std::size_t added = add_emitter(effect);
    edit(added, [](Emitter& emitter) { emitter.floor = 10; });
    edit(added, [](Emitter& emitter) { emitter.parent = "renamed"; });
    edit(added, [](Emitter& emitter) { emitter.shape = bulkkot::Shape::picture; });
    add_child(effect, copy_emitter(effect, 0));
    remove_emitter(effect, 0);
    validate(effect);
    EXPECT_EQ(effect.emitters.size(), 2U);
    EXPECT_THROW(remove_emitter(effect, 0), bulkkot::Error);
}

}  // namespace
}  // namespace game
