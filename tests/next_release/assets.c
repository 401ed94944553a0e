/* A later release's set-ups of Mafia: it has rewritten "classic", and dropped "werewolf". */
#define asset_find todays_asset_find
#include "base/assets.c" /* NOLINT(bugprone-suspicious-include) */
#undef asset_find

#define CLASSIC "src/games/mafia/setups/classic.txt"

static const char rewritten[] = "title = Rewritten\n"
				"[team Town]\nwins = without Gang\n"
				"[team Gang]\nwins = parity\n"
				"[role Boss]\nteam = Gang\n"
				"[role Baker]\nteam = Town\ncount = rest\n"
				"[phase Day]\n"
				"[ballot Trial]\nphase = Day\nresult = eliminate\n";

const struct asset *asset_find(const char *path);

const struct asset *asset_find(const char *path)
{
	static const struct asset classic = {CLASSIC, rewritten, sizeof rewritten - 1};

	if (text_equal(path, "src/games/mafia/setups/werewolf.txt"))
		return NULL;
	return text_equal(path, CLASSIC) ? &classic : todays_asset_find(path);
}
