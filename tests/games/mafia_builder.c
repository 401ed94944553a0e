/* Mafia's builder, through the interface that the web has. */
#include "games/api/builder.h"
#include "games/api/outline.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "unit/unit.h"

#define MAFIA game_find("mafia")
#define BUILDER (MAFIA->builder)

static const char *worded(struct arena *arena, struct messages messages)
{
	struct strings lines = {0};

	FOR_EACH (message, messages)
		PUSH(arena, lines, message_words(arena, *message, NULL));

	const char *text = strings_join(arena, lines, "\n");

	assert_null(strstr(text, CATALOGUE_GAP));
	return text;
}

/* At the least size that fits. */
static struct setup_preview preview_of(struct arena *arena, const char *option)
{
	const struct option_spec *const tables[] = {MAFIA->options, NULL};
	struct game_setup setup = {.rules_version = MAFIA->rules_version};

	assert_null(options_read(arena, tables, (struct strings){&option, 1}, &setup.options));

	struct outline outline = game_outline(arena, MAFIA, &setup);

	assert_string_equal(message_words(arena, outline.misfit, NULL), "");
	setup.seats = outline.sizes.items[0];
	return BUILDER->preview(arena, &setup);
}

static void edits_rewrite_the_line(void **state)
{
	static const struct {
		const char *before;
		struct cast_edit edit;
		const char *after;
	} cases[] = {
		{"", {CAST_ADD, 0, "", "Cop"}, "Town Cop"},
		{"", {CAST_ADD, 0, "", "Serial Killer"}, "Serial Killer"},
		{"Town Cop", {CAST_ADD, 0, "Mafia", "Cop"}, "Town Cop, Mafia Cop"},
		{"2 mafia goons", {CAST_ADD, 0, "", "Goon"}, "3 Mafia Goon"},
		{"Goon", {CAST_ADD, 0, "", "Wizard"}, "Goon"},
		{"Goon\nTown Cop", {CAST_MORE, 1}, "Goon, 2 Town Cop"},
		{"30 Townie", {CAST_MORE}, "30 Townie"},
		{"Goon", {CAST_MORE, 7}, "Goon"},
		{"2 Goon, Town Cop", {CAST_FEWER}, "Goon, Town Cop"},
		{"Goon, Town Cop", {CAST_FEWER}, "Town Cop"},
		{"1 per 4 Goon, rest Townie", {CAST_FEWER, 1}, "1 per 4 Goon"},
		{"3 town wizzards, Goon", {CAST_MORE, 1}, "3 town wizzards, 2 Goon"},
		{"3 town wizzards, Goon", {CAST_FEWER}, "Goon"},
		{"rest Goon, 4 Townie", {CAST_FILL, 1}, "Goon, rest Townie"},
		{"rest Townie", {CAST_FILL}, "Townie"},
		{"Town Role Cop", {CAST_EXTEND, .part = "Loyal"}, "Town Loyal Role Cop"},
		{"Town 1-shot Cop", {CAST_EXTEND, .part = "2-shot"}, "Town 2-shot Cop"},
		{"Town Weak Cop", {CAST_EXTEND, .part = "Weak"}, "Town Weak Cop"},
		{"Town Cop", {CAST_EXTEND, .part = "Doctor"}, "Town Cop Doctor"},
		{"Town Vanilla", {CAST_EXTEND, .part = "Cop"}, "Town Cop"},
		{"Town Weak Loyal Cop", {CAST_DROP, .part = "Weak"}, "Town Loyal Cop"},
		{"Town Cop 1-shot Doctor", {CAST_DROP, .part = "Doctor"}, "Town Cop"},
		{"Ninja Goon", {CAST_DROP, .part = "Goon"}, "Mafia Ninja"},
		{"Bulletproof Jester", {CAST_DROP, .part = "Jester"}, "Town Bulletproof"},
		{"Town Cop", {CAST_DROP, .part = "Cop"}, "Town Cop"},
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(BUILDER->edit(*state, cases[i].before, cases[i].edit),
				    cases[i].after);
}

static void each_row_has_its_own_mistake(void **state)
{
	struct cast_rows rows = BUILDER->rows(*state, "Town Wizzard, 2 Goon, Town Loyal Vanilla");

	assert_int_equal(rows.count, 3);
	assert_true(rows.items[0].is_unread);
	assert_contains(message_words(*state, rows.items[0].fault, NULL), "wizzard");
	assert_null(rows.items[1].fault);
	assert_int_equal(rows.items[1].count, 2);
	assert_contains(message_words(*state, rows.items[2].fault, NULL), "fits none");
	assert_string_equal(rows.items[2].extras.items[0].words, "Loyal");
}

static void every_role_can_be_added_and_is_explained(void **state)
{
	struct arena *arena = *state;
	struct palette palette = BUILDER->palette(arena);
	size_t roles = 0;

	FOR_EACH (group, palette.groups) {
		assert_true(group->roles.count > 0);
		FOR_EACH (role, group->roles) {
			const char *name = message_words(arena, role->label, NULL);

			FOR_EACH (side, palette.sides) {
				struct cast_edit add = {CAST_ADD, 0, side->words, role->words};
				struct cast_rows rows =
					BUILDER->rows(arena, BUILDER->edit(arena, "", add));

				assert_int_equal(rows.count, 1);
				assert_null(rows.items->fault);
				assert_contains(message_words(arena, rows.items->label, NULL),
						name);
				assert_contains(message_words(arena, rows.items->label, NULL),
						side->words);
			}
			assert_contains(worded(arena, BUILDER->explain(arena, "", role->words)),
					name);
			roles++;
		}
	}
	assert_true(roles > 50);
}

static const char *any_part(struct cast_parts parts, struct stream *stream)
{
	return parts.items[stream_below(stream, (uint32_t)parts.count)].words;
}

static void a_click_changes_no_other_row(void **state)
{
	struct arena *arena = *state;
	struct palette palette = BUILDER->palette(arena);
	struct stream stream = chance_stream(&(struct chance){seed_of_number(1)}, "clicks");
	const char *cast = "Goon, Town Cop, Townie";

	for (int click = 0; click < 300; click++) {
		struct arena *scratch = arena_new();
		struct cast_rows before = BUILDER->rows(scratch, cast);
		struct cast_parts roles =
			palette.groups.items[stream_below(&stream, (uint32_t)palette.groups.count)]
				.roles;
		struct cast_edit edit = {before.count < 3 ? CAST_ADD
							  : stream_below(&stream, CAST_DROP + 1),
					 stream_below(&stream, (uint32_t)before.count)};

		edit.side = any_part(palette.sides, &stream);
		edit.part = any_part(edit.verb == CAST_ADD || click % 4 == 0 ? roles
									     : palette.modifiers,
				     &stream);
		cast = text_copy(arena, BUILDER->edit(scratch, cast, edit));

		struct cast_rows after = BUILDER->rows(scratch, cast);
		size_t removed = after.count < before.count;

		assert_true(!removed || edit.verb == CAST_FEWER);
		for (size_t i = 0; i < before.count; i++)
			if (i != edit.row)
				assert_string_equal(
					after.items[i > edit.row ? i - removed : i].name,
					before.items[i].name);
		if (after.count > 6)
			cast = "Goon, Town Cop, Townie";
		arena_free(scratch);
	}
}

static void every_shipped_set_up_has_a_preview_in_every_language(void **state)
{
	struct arena *arena = *state;
	struct strings names = text_words(arena, options_find_document(MAFIA->options)->words);

	FOR_EACH (name, names) {
		struct setup_preview preview =
			preview_of(arena, text_format(arena, "setup=%s", *name));

		assert_int_equal(preview.suits_bots, !text_equal(*name, "ballot"));
		assert_true(preview.samples.count > 0);
		for (const struct language *language = languages; language->code; language++) {
			language_use(language);
			assert_true(*worded(arena, preview.bot_limits));
			FOR_EACH (lineup, preview.lineups)
				assert_true(*worded(arena, lineup->roles));
		}
		language_use(ENGLISH);
	}
	assert_int_equal(preview_of(arena, "setup=c9").samples.count, 4);
	assert_string_equal(preview_of(arena, "setup=c9").lineups.items[3].cast,
			    "2 Mafia Goon, 5 Vanilla Townie");
	/* Its cast alone would be a game with nights. */
	assert_null(preview_of(arena, "setup=nightless").lineups.items->cast);
}

static void roles_with_nothing_to_work_on_get_a_hint(void **state)
{
	static const struct {
		const char *role, *remedy, *hint;
	} cases[] = {
		{"Town Mason", "Town Mason", "nobody to talk to: Mason (Town)"},
		{"Town Lover", "Mafia Lover", "no partner: Lover (Town)"},
		{"Godfather", "Town Cop", "mislead: Godfather (Mafia)"},
		{"Mafia Framer", "Town Seer", "mislead: Framer (Mafia)"},
		{"Mafia Ninja", "Town Watcher", "hide from: Ninja (Mafia)"},
	};
	struct arena *arena = *state;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *option = text_format(arena, "cast=Goon, 6 Townie, %s", cases[i].role);

		assert_contains(worded(arena, preview_of(arena, option).hints), cases[i].hint);
		option = text_format(arena, "%s, %s", option, cases[i].remedy);
		assert_int_equal(preview_of(arena, option).hints.count, 0);
	}
}

static void the_note_names_the_roles_that_bots_waste(void **state)
{
	const char *option = "cast=Goon, 4 Townie, Town Cop, Town Tracker, Town Day Vigilante";
	const char *note = worded(*state, preview_of(*state, option).bot_limits);

	assert_contains(note, "results of: Tracker (Town).");
	assert_contains(note, "as with: Day Vigilante (Town).");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(edits_rewrite_the_line),
		UNIT(each_row_has_its_own_mistake),
		UNIT(every_role_can_be_added_and_is_explained),
		UNIT(a_click_changes_no_other_row),
		UNIT(every_shipped_set_up_has_a_preview_in_every_language),
		UNIT(roles_with_nothing_to_work_on_get_a_hint),
		UNIT(the_note_names_the_roles_that_bots_waste),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
