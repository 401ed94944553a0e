/* The commands that read their own lines: rolls, and those about alliances. */
#include "table/parse/talk/roll_line.h"

#include "fuzz.h"
#include "table/parse/talk/alliance_line.h"

static void check_roll(struct arena *arena, const struct roll_line *line)
{
	const char *written = dice_write(arena, &line->dice), *rest = written;
	struct roll_result result =
		dice_roll(arena, &line->dice, &(struct seed){{1}}, (struct roll_identity){0});
	int64_t least = 0, most = 0;
	struct dice again;

	REQUIRE(dice_read(&rest, &again) == DICE_READ && !*rest);
	REQUIRE(text_equal(dice_write(arena, &again), written));
	for (size_t i = 0; i < again.count; i++) {
		const struct dice_term *term = &again.terms[i];
		int64_t low = term->sides ? term->kept : term->count;
		int64_t high = term->sides ? low * term->sides : low;

		least += term->is_subtracted ? -high : low;
		most += term->is_subtracted ? -low : high;
	}
	REQUIRE(result.total >= least && result.total <= most);
	REQUIRE(result.faces.count >= 1 && result.faces.count <= MOST_DICE);
	REQUIRE(g_utf8_validate(line->reason, -1, NULL));
	REQUIRE(g_utf8_strlen(line->reason, -1) <= LONGEST_ROLL_REASON);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena *arena = arena_new();
	const char *text = text_clean(arena, (const char *)data, size);
	bool is_roll = line_is_roll(arena, text);
	struct alliance_line alliance;
	struct roll_line roll;

	if (!roll_line_read(arena, text, &roll)) {
		REQUIRE(is_roll || text_ends(text, "?"));
		check_roll(arena, &roll);
	}
	if (alliance_line_read(arena, text, &alliance)) {
		REQUIRE(g_utf8_validate(alliance.name, -1, NULL) && !strchr(alliance.name, ':'));
		REQUIRE(!strchr(alliance_name_key(arena, alliance.name), ' '));
	}
	arena_free(arena);
	return 0;
}
