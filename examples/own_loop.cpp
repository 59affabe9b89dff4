// The particle renderer alone, in a program that has its own GLFW window and loop. Escape quits.
#include <bulkkot/bulkkot.hpp>
#include <bulkkot/opengl.hpp>

#include <GLFW/glfw3.h>

#include <iostream>

namespace {

void play(GLFWwindow* window) {
    bulkkot::GuestRenderer renderer(glfwGetProcAddress);
    bulkkot::ParticleSystem fountain({{{.rate = 4000,
                                        .life = {2},
                                        .speed = {300, 500},
                                        .direction = {255, 285},
                                        .gravity = {0, 400},
                                        .size = {3}}}});
    fountain.play({.start = bulkkot::from_seconds(glfwGetTime()), .position = {400, 560}});
    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        glm::ivec2 size{};
        glfwGetFramebufferSize(window, &size.x, &size.y);
        glClearColor(0, 0.2F, 0.4F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        renderer.draw(fountain, bulkkot::from_seconds(glfwGetTime()), size);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(800, 600, "Own loop", nullptr, nullptr);
    if (window == nullptr) {
        std::cerr << "There is no display with OpenGL 3.3.\n";
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    play(window);
    glfwTerminate();
}
