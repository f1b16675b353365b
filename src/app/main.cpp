#include "app/exported_game.h"
#include "app/report.h"
#include "app/tickyard.h"
#include "core/os/os.h"
#include "export/game_program.h"

int main(int argc, char** argv) {
    using namespace tickyard;
    try {
        std::vector<std::string> arguments = os::start_program(argc, argv);
        const std::optional<GamePack> pack = own_pack();
        return pack ? run_exported_game(*pack, std::move(arguments)) : run_tickyard(std::move(arguments));
    } catch (const Error& error) {
        report(error);
    } catch (const std::exception& error) {
        report(Error(error.what()));
    }
    return 1;
}
