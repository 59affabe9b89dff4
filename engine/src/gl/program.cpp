#include "gl/program.hpp"

#include <bulkkot/opengl.hpp>

#include <format>
#include <ranges>

#include "bulkkot/core/error.hpp"

namespace bulkkot::gl {

/// Defined by the source file that cmake/embed.cmake generates.
std::string_view shader_source(std::string_view file_name);

namespace {

/// GLSL has no #include directive of its own.
std::string resolve_includes(std::string_view file_name, SourceLoader load_source) {
    constexpr std::string_view directive = "#include \"";
    std::string source = load_source(file_name);
    for (std::size_t start = 0; (start = source.find(directive, start)) != std::string::npos;) {
        const std::size_t name_start = start + directive.size();
        const std::size_t name_end = source.find('"', name_start);
        source.replace(start, name_end + 1 - start,
                       load_source(source.substr(name_start, name_end - name_start)));
    }
    return source;
}

/// The active uniforms of a program depend on the variant and the driver, so the source is searched. Each
/// declaration must be on its own line. Uniform blocks are skipped.
std::vector<std::string> find_declared_uniforms(std::string_view source) {
    std::vector<std::string> names;
    for (const auto characters : source | std::views::split('\n')) {
        std::string_view line(characters);
        line = line.substr(0, line.find("//"));
        if (!line.contains("uniform ") || line.contains('{')) continue;
        line = line.substr(0, line.find_first_of("[;"));
        names.emplace_back(line.substr(line.rfind(' ') + 1));
    }
    return names;
}

void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC query,
                     PFNGLGETSHADERINFOLOGPROC read_log, std::string_view file_name) {
    GLint has_succeeded = GL_FALSE;
    query(object, status, &has_succeeded);
    if (has_succeeded != GL_FALSE) return;
    std::string log(4096, '\0');
    GLsizei length = 0;
    read_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    throw Error(std::format("the OpenGL driver failed to build the shader {}. Update the driver. Its log: {}",
                            file_name, log));
}

template <ObjectKind stage>
void attach_shader(GLuint program, const std::string& source, std::string_view file_name) {
    const Object<stage> shader;
    const char* text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    require_success(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, file_name);
    glAttachShader(program, shader.name());
}

}  // namespace

std::string load_embedded_source(std::string_view file_name) {
    return std::string(shader_source(file_name));
}

Program::Program(const std::vector<std::string>& files, const std::string& preamble, SourceLoader load_source)
    : file_name_(files.back()) {
    const GLuint program = object_.name();
    std::vector<std::string> uniform_names;
    for (const std::string& file : files) {
        const std::string source = preamble + resolve_includes(file, load_source);
        uniform_names.append_range(find_declared_uniforms(source));
        if (file.ends_with(".comp")) attach_shader<ObjectKind::compute_shader>(program, source, file);
        if (file.ends_with(".vert")) attach_shader<ObjectKind::vertex_shader>(program, source, file);
        if (file.ends_with(".frag")) attach_shader<ObjectKind::fragment_shader>(program, source, file);
    }
    if (file_name_.ends_with(".vert")) {
        const char* varying = "v_feedback";
        glTransformFeedbackVaryings(program, 1, &varying, GL_INTERLEAVED_ATTRIBS);
    }
    glLinkProgram(program);
    require_success(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, file_name_);
    for (const std::string& name : uniform_names)
        uniform_locations_[name] = glGetUniformLocation(program, name.c_str());
}

void Program::use() const {
    glUseProgram(object_.name());
}

int Program::get_location(std::string_view name) const {
    const auto found = uniform_locations_.find(name);
    if (found == uniform_locations_.end())
        throw Error(std::format("the shader {} declares no uniform \"{}\".", file_name_, name));
    return found->second;
}

void Program::set_uniform(std::string_view name, int value) const {
    glUniform1i(get_location(name), value);
}

void Program::set_uniform(std::string_view name, float value) const {
    glUniform1f(get_location(name), value);
}

void Program::set_uniform(std::string_view name, glm::ivec2 value) const {
    glUniform2i(get_location(name), value.x, value.y);
}

void Program::set_uniform(std::string_view name, glm::vec2 value) const {
    glUniform2f(get_location(name), value.x, value.y);
}

void Program::set_uniform(std::string_view name, glm::vec3 value) const {
    glUniform3f(get_location(name), value.x, value.y, value.z);
}

void Program::set_uniform(std::string_view name, glm::vec4 value) const {
    glUniform4f(get_location(name), value.x, value.y, value.z, value.w);
}

const Program& ProgramVariants::use(const std::string& defines) {
    auto found = programs_.find(defines);
    if (found == programs_.end()) {
        const std::string preamble = std::format("#version {} core\n{}", glsl_version_, defines);
        found = programs_.try_emplace(defines, files_, preamble, load_source_).first;
    }
    found->second.use();
    return found->second;
}

std::string format_define(std::string_view name, bool value) {
    return std::format("#define {} {}\n", name, value);
}

std::string format_define(std::string_view name, int value) {
    return std::format("#define {} {}\n", name, value);
}

}  // namespace bulkkot::gl
