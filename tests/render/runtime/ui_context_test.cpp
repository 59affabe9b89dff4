#include "bulkkot/ui/ui_context.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include "bulkkot/core/error.hpp"

namespace bulkkot {
namespace {

TEST(UiContext, CommandsAreDeferredAndRunInOrderDespiteAnError) {
    const std::shared_ptr<ImGuiContext> context(ImGui::CreateContext(), ImGui::DestroyContext);
    UiContext ui;
    std::string order;
    ui.post([&] {
        ui.post([&] { order += 'c'; });
        order += 'a';
    });
    ui.post([] { throw Error("command failed"); });
    ui.post([&] { order += 'b'; });
    EXPECT_EQ(order, "");
    ui.apply_commands();
    EXPECT_EQ(order, "abc");
    EXPECT_TRUE(ui.toast.is_visible());
    EXPECT_TRUE(ui.commands.empty());
}

}  // namespace
}  // namespace bulkkot
