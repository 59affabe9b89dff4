#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl/object.hpp"

namespace bulkkot::gl {

/// Returns the source of a shader file.
using SourceLoader = std::string (*)(std::string_view file_name);

/// Returns a file of shaders/, as embedded at build time.
std::string load_embedded_source(std::string_view file_name);

/// A linked program.
class Program {
public:
    /// The extension of each file selects its stage, and `preamble` precedes its source. A vertex shader
    /// without a fragment shader writes `v_feedback` to the transform feedback buffer.
    Program(const std::vector<std::string>& files, const std::string& preamble, SourceLoader load_source);

    void use() const;
    /// The program must be current. Throws Error if its source declares no uniform `name`. A uniform that is
    /// declared but that the driver has optimized out is ignored.
    void set_uniform(std::string_view name, int value) const;
    void set_uniform(std::string_view name, float value) const;
    void set_uniform(std::string_view name, glm::ivec2 value) const;
    void set_uniform(std::string_view name, glm::vec2 value) const;
    void set_uniform(std::string_view name, glm::vec3 value) const;
    void set_uniform(std::string_view name, glm::vec4 value) const;

private:
    [[nodiscard]] int get_location(std::string_view name) const;

    Object<ObjectKind::program> object_;
    std::string file_name_;
    std::map<std::string, int, std::less<>> uniform_locations_;
};

/// The variants of one program, each compiled on first use.
class ProgramVariants {
public:
    ProgramVariants(std::initializer_list<const char*> files, int glsl_version,
                    SourceLoader load_source = load_embedded_source)
        : files_(files.begin(), files.end()), glsl_version_(glsl_version), load_source_(load_source) {}

    [[nodiscard]] int get_glsl_version() const { return glsl_version_; }
    /// Makes the variant for `defines`, a concatenation of `format_define` lines, current.
    const Program& use(const std::string& defines);

private:
    std::vector<std::string> files_;
    int glsl_version_;
    SourceLoader load_source_;
    std::map<std::string, Program> programs_;
};

std::string format_define(std::string_view name, bool value);
std::string format_define(std::string_view name, int value);

}  // namespace bulkkot::gl
