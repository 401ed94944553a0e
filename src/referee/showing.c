#include "referee/showing.h"

#include <string.h>

#include "i18n/format.h"

static void add_value(struct arena *arena, struct rows *rows, const struct message *value)
{
	if (value)
		PUSH(arena, *rows, (struct row){NULL, value});
}

static void add_sections(struct arena *arena, struct rows *rows, struct sections sections)
{
	FOR_EACH (section, sections) {
		if (section->heading)
			PUSH(arena, *rows, (struct row){section->heading});
		FOR_EACH (row, section->rows)
			PUSH(arena, *rows, *row);
	}
}

struct rows briefing_rows(struct arena *arena, const struct briefing *briefing)
{
	struct rows rows = {0};

	add_value(arena, &rows, briefing->title);
	add_value(arena, &rows, briefing->task);
	add_value(arena, &rows, briefing->silence);
	FOR_EACH (secret, briefing->secrets)
		add_value(arena, &rows, *secret);
	add_sections(arena, &rows, briefing->position);
	add_sections(arena, &rows, briefing->past);
	return rows;
}

static void add_label(struct arena *arena, struct messages *labels, const struct message *label)
{
	if (label)
		PUSH(arena, *labels, label);
}

struct messages menus_labels(struct arena *arena, struct menus menus)
{
	struct messages labels = {0};

	FOR_EACH (menu, menus) {
		add_label(arena, &labels, menu->title);
		FOR_EACH (choice, menu->choices) {
			add_label(arena, &labels, choice->label);
			FOR_EACH (field, choice->fields) {
				add_label(arena, &labels, field->label);
				FOR_EACH (value, field->values)
					add_label(arena, &labels, value->label);
			}
		}
	}
	return labels;
}

static const char *row_line(struct arena *arena, struct row row, const struct reader *reader)
{
	const char *label = message_words(arena, row.label, reader);
	const char *value = message_words(arena, row.value, reader);

	return text_format(arena, "%s%s%s", label, *label && *value ? ": " : "", value);
}

struct strings shown_lines(struct arena *arena, const struct match *match, viewer_t viewer,
			   struct events news)
{
	const struct game *game = match->match_setup.game;
	const struct game_view *view = game->rules->view(arena, match->state, viewer);
	struct reader reader = {.game = game->views->game_id,
				.seat = viewer_is_seat(viewer) ? viewer : 0,
				.seat_names = {(const char **)game->seat_names,
					       game->seat_names ? (size_t)game->max_seats : 0}};
	struct briefing briefing = game->views->describe(arena, view, DEPTH_RECENT);
	struct rows rows = briefing_rows(arena, &briefing);
	struct menus menus = game->views->menus(arena, view);
	struct strings lines = {0};

	FOR_EACH (event, news)
		if (audience_reaches(event->audience, viewer))
			PUSH(arena, lines, message_words(arena, event->message, &reader));
	FOR_EACH (row, rows)
		PUSH(arena, lines, row_line(arena, *row, &reader));
	FOR_EACH (menu, menus)
		FOR_EACH (choice, menu->choices)
			PUSH(arena, lines,
			     text_format(arena, "%s: %s",
					 message_words(arena, choice->label, &reader),
					 choice->usage));
	view_pictures(arena, game->views, view, DEPTH_RECENT);
	view_talk_channels(arena, game->views, view);
	if (game->views->is_sheet_complete && viewer_is_seat(viewer))
		game->views->is_sheet_complete(arena, view);
	return text_split(arena, strings_join(arena, lines, "\n"), '\n');
}

const char *sentence_like_order(struct arena *arena, const struct game_views *views,
				struct strings commands, const char *text)
{
	for (const char *at = text; *at; at += strspn(at, ".!?\n ")) {
		const char *word =
			text_lower(arena, text_slice(arena, at, strcspn(at, " ,:.!?\n")));

		if (order_word_find(views, word) || strings_contain(commands, word))
			return at;
		at += strcspn(at, *at == '[' ? "\n" : ".!?\n");
	}
	return NULL;
}
