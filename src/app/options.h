// Each command's options, and the checks that need nothing but the command line.
#pragma once

#include "app/commands.h"

#include <CLI/CLI.hpp>

namespace tickyard {

void add_size_option(CLI::App& command, Size& size, const std::string& help);
void add_play_options(CLI::App& command, PlayOptions& options);
void add_host_options(CLI::App& command, OnlineOptions& options);
void add_join_options(CLI::App& command, OnlineOptions& options);
void add_relay_options(CLI::App& command, RelayOptions& options);
void add_test_options(CLI::App& command, TestOptions& options);
void add_solve_options(CLI::App& command, SolveOptions& options);
void add_review_options(CLI::App& command, ReviewOptions& options);
void add_collect_options(CLI::App& command, CollectOptions& options);
void add_export_options(CLI::App& command, ExportOptions& options);
void add_playground_options(CLI::App& command, PlaygroundOptions& options);
void add_referee_options(CLI::App& command, RefereeOptions& options);

} // namespace tickyard
