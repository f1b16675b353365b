#pragma once

#include "core/outputs.h"
#include "host/bridge_request.h"
#include "host/screenshot.h"
#include "timeline/run.h"

namespace tickyard {

/// Lets another program drive a run, with a line of JSON each way.
class Bridge {
public:
    /// `outputs` has the run's own files, which no request may write to.
    Bridge(Run& run, Size size, Outputs outputs);

    /// Never throws for a bad request: it answers with an error, and has changed nothing.
    std::string answer(std::string_view line);

    /// Standard input to standard output, until the input ends or a request says to quit.
    void serve();

private:
    // Each reads and checks all of its request before it does anything.
    void step(BridgeRequest& request, Value::Map& reply);
    void probe(BridgeRequest& request, Value::Map& reply);
    void save(BridgeRequest& request, Value::Map& reply);
    void load(BridgeRequest& request, Value::Map& reply);
    void reset(BridgeRequest& request, Value::Map& reply);
    void screenshot(BridgeRequest& request, Value::Map& reply);
    void quit(BridgeRequest& request, Value::Map& reply);

    Value::Map probes(const std::vector<std::string>& paths) const;

    Run& run_;
    Size size_;
    Outputs outputs_;
    std::unique_ptr<Game> start_;
    std::map<std::string, std::unique_ptr<Game>> slots_;
    std::optional<ScreenshotRenderer> screenshots_;
    bool open_ = true;
};

} // namespace tickyard
