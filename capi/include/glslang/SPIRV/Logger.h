#pragma once

#include <string>

namespace spv {
inline namespace shaderc_rs {

// Gathers what GlslangToSpv has to say.
class SpvBuildLogger {
public:
    void warning(const std::string& text) { messages += "warning: " + text + "\n"; }
    void error(const std::string& text) { messages += "error: " + text + "\n"; }
    std::string getAllMessages() const { return messages; }

private:
    std::string messages;
};

} // namespace shaderc_rs
} // namespace spv
