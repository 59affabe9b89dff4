#pragma once

#include <deque>
#include <utility>

#include "bulkkot/core/property.hpp"

namespace bulkkot {

/// Parses a bool, int, float, string or path in the syntax of `--set`. A relative path is resolved against
/// `base_directory`. Returns `std::nullopt` if `property` does not accept the value.
std::optional<PropertyValue> parse_value(const Property& property, std::string_view text,
                                         const std::filesystem::path& base_directory = {});

/// A property of a game with its current value, which a slider, `--set` or a settings file changes.
struct Parameter : Property {
    PropertyValue value = default_value;  ///< The current value.

    /// Sets `value` with `parse_value`. Throws Error, changing nothing, if `text` is invalid.
    void assign(std::string_view text, const std::filesystem::path& base_directory = {});
};

/// All the parameters of a game. References to their values stay valid when more are added.
class Parameters {
public:
    using Snapshot = std::vector<PropertyValue>;  ///< The values of all parameters, in declaration order.

    /// Declares parameters whose keys have a common prefix.
    class Group {
    public:
        /// The keys of the group start with `name` and a dot.
        Group(Parameters& parameters, std::string name) : parameters_(&parameters), name_(std::move(name)) {}

        /// Declares a bool, int, float, string or path, and returns a reference to its current value.
        template <class T>
        T& add(std::string name, T default_value, PropertyInfo info) {
            return std::get<T>(
                parameters_->add({name_, std::move(name), std::move(info), default_value}).value);
        }

    private:
        Parameters* parameters_;
        std::string name_;
    };

    /// Returns the group `name`.
    Group group(std::string name) { return {*this, std::move(name)}; }

    /// Finds a parameter by its case-insensitive `key`. Throws Error, naming the closest key, if there is
    /// none.
    Parameter& at(std::string_view key);
    /// Applies "key=value". Throws Error if either is invalid.
    void set(std::string_view assignment);
    /// Restores all default values.
    void reset();

    /// Returns the current values.
    [[nodiscard]] Snapshot create_snapshot() const;
    /// Sets the values from `snapshot`.
    void restore(const Snapshot& snapshot);

    /// Returns an iterator to the first Parameter.
    auto begin(this auto& self) { return self.entries_.begin(); }
    /// Returns the iterator past the last Parameter.
    auto end(this auto& self) { return self.entries_.end(); }

private:
    Parameter& add(Property property);

    std::deque<Parameter> entries_;
};

}  // namespace bulkkot
