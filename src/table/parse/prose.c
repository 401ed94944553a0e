#include "table/parse/prose.h"

#include "games/kit/orders.h"
#include "table/parse/forms/sheet_text.h"
#include "table/parse/typed.h"

static void list_unread(const struct reader_state *state, const char *line, struct passages own,
			const bool *has_order)
{
	struct strings unread = {0};

	for (size_t i = 0; i < own.count; i++)
		if (!has_order[i])
			PUSH(state->arena, unread, own.items[i].text);
	if (*line && unread.count == own.count &&
	    orders_split(state->arena, typed_quote(state->arena, line)).count)
		unread = (struct strings){&line, 1};
	FOR_EACH (text, unread)
		PUSH(state->arena, state->parsed->unread, typed_quote(state->arena, *text));
}

static struct meaning meaning_in(const struct reader_state *state, struct passages passages)
{
	struct meaning meaning = {.has_order = arena_alloc(state->arena, passages.count + 1),
				  .sentences = {.is_courtesy = true}};

	if (passages.count && state->vocabulary->view && state->vocabulary->views->forms)
		return meaning_by_forms(state->arena, state->vocabulary, passages);
	if (passages.count && state->vocabulary->view)
		return meaning_of_passages(state->arena, state->vocabulary, passages);
	if (passages.count)
		meaning.sentences = sentences_read(state->arena, state->vocabulary, passages);
	return meaning;
}

const struct message *prose_read(const struct reader_state *state, struct strings lines,
				 struct passages passages)
{
	struct arena *arena = state->arena;
	struct parsed_message *parsed = state->parsed;
	bool has_view = state->vocabulary->view, has_prose = false;
	struct meaning meaning = meaning_in(state, passages);
	struct buffer prose = {arena};
	bool follows_cut = false;

	for (size_t line = 0, next = 0; line < lines.count; line++) {
		size_t first = next;
		bool is_prose = true;
		const char *written = lines.items[line];

		for (; next < passages.count && passages.items[next].line == line; next++)
			is_prose &= !meaning.has_order[next];
		for (size_t i = first; i < next; i++)
			is_prose |= meaning.sentences.has_prose[i];

		bool is_kept = is_prose && written, is_blank = is_kept && !*written;

		/* The blank lines round an order become one. */
		if (is_kept && !(is_blank && follows_cut &&
				 (prose.length < 2 || prose.bytes[prose.length - 2] == '\n')))
			buffer_format(&prose, "%s\n", written);
		follows_cut = !is_kept || (follows_cut && is_blank);
		if (has_view)
			list_unread(
				state, written ? written : "",
				(struct passages){passages.items ? passages.items + first : NULL,
						  next - first},
				meaning.has_order + first);
	}
	FOR_EACH (mention, meaning.sentences.mentions) {
		bool is_taken = meaning.has_order[mention->passage];

		has_prose |= !is_taken;
		parsed->names_deed |=
			is_taken && mention->force <= FORCE_LIKELY &&
			(mention->exact || (mention->stretch && mention->stretch->has_value) ||
			 (mention->openings.count &&
			  !text_equal(mention->openings.items[0].words, EMPTY_SHEET)));
	}
	parsed->prose = text_trim(arena, buffer_text(&prose));
	parsed->is_courtesy = meaning.sentences.is_courtesy && !has_prose;
	if (!has_view)
		return NULL;
	parsed->orders = meaning.orders;
	parsed->typed = meaning.typed;
	parsed->replaces_sheet = meaning.replaces_sheet;
	parsed->is_guess = meaning.is_guess;
	parsed->doubted = meaning.doubted;
	parsed->passed_over = meaning.passed_over;
	return meaning.is_incomplete ? meaning.passed_over : NULL;
}
