// Precompiled by .ci/check-fetch-content. Parsing and instantiating these is most of the time of a non-unity
// build.
#include <bits/stdc++.h>

#include <glm/glm.hpp>

inline std::string instantiate_format() {
    return std::format("{}", 1);
}
