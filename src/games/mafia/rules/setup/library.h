/* The standard roles and all that they need, from library.txt, with a set-up's own laid over them.
 */
#ifndef TURNPOST_GAMES_MAFIA_RULES_SETUP_LIBRARY_H
#define TURNPOST_GAMES_MAFIA_RULES_SETUP_LIBRARY_H

#include "games/mafia/rules/setup/ini.h"

/* A section of library.txt. It is parsed only if it is used, as every state reads its set-up. */
struct library_section {
	enum part_kind kind;
	const char *name, *start;
	size_t length;
};

struct library {
	struct ini *own;
	/* A section of the set-up changes the library's of the same name, and does not replace it.
	 */
	bool amends;
	LIST_OF(struct library_section) sections;
};

/*
 * Games and records do not store the library, so each rules version keeps the text that it had:
 * library-N.txt if there is one, and otherwise library.txt.
 */
const char *mf_library_text(struct arena *arena, int rules_version);
struct library mf_library_open(struct ini *own, bool amends, int rules_version);

bool mf_library_has(const struct library *library, enum part_kind kind, const char *name);
/* The set-up's, and then the library's others. */
struct strings mf_library_names(const struct library *library, enum part_kind kind);
/* What else a cast may call them, as pairs of a name and one other spelling. */
struct facts mf_library_spellings(const struct library *library, enum part_kind kind);

/*
 * The part with all the settings that it inherits, which count as standing on this line. Returns
 * NULL, after a fault, if there is none.
 */
const struct part *mf_library_part(const struct library *library, enum part_kind kind,
				   const char *name, int line);

#endif
