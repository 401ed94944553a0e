#include "web/game_page/answer.h"

#include "games/registry.h"
#include "i18n/format.h"
#include "render/letter_view.h"
#include "render/wording.h"

static const char *id_on_page(struct arena *arena, const char *id, bool by_button)
{
	const char *for_button = text_format(arena, "%s.by-button", id);
	const char *for_page = text_format(arena, "%s.on-page", id);

	return by_button && catalogue_has(for_button) ? for_button
	       : catalogue_has(for_page)              ? for_page
						      : id;
}

static struct messages in_page_terms(struct arena *arena, struct messages messages, bool by_button)
{
	struct messages reworded = {0};

	FOR_EACH (each, messages) {
		struct message *message = NEW(arena, struct message);

		message->id = id_on_page(arena, (*each)->id, by_button);
		FOR_EACH (original, (*each)->arguments) {
			struct argument argument = *original;

			argument.list = in_page_terms(arena, argument.list, by_button);
			PUSH(arena, message->arguments, argument);
		}
		PUSH(arena, reworded, message);
	}
	return reworded;
}

static const char *faulty_order_in(struct messages messages)
{
	const char *order = NULL;

	FOR_EACH (message, messages) {
		if (text_equal((*message)->id, "refusal.line"))
			return message_argument(*message, "line")->text;
		FOR_EACH (argument, (*message)->arguments)
			order = order ? order : faulty_order_in(argument->list);
	}
	return order;
}

const char *answer_faulty_order(const struct letter *answer)
{
	return faulty_order_in(answer->paragraphs);
}

static bool has_telling_word(struct arena *arena, const struct game_views *views,
			     const char *orders)
{
	struct strings telling = text_words(arena, views->telling_words);
	struct strings parts = text_split(arena, orders, ';');

	FOR_EACH (part, parts) {
		struct strings words = text_words(arena, *part);

		FOR_EACH (word, words)
			if (strings_contain(telling, *word))
				return true;
	}
	return false;
}

/* In a discreet phase, even to have sent nothing of note is a secret. */
static bool tells_a_secret(struct arena *arena, const struct letter *receipt)
{
	const struct game_views *views = letter_views(receipt);
	const struct game_view *view =
		receipt->shows_sheet ? letter_read_view(arena, views, receipt) : NULL;
	struct strings orders = view ? view_sheet(arena, views, view) : (struct strings){0};

	FOR_EACH (paragraph, receipt->paragraphs) {
		const struct argument *named = message_argument(*paragraph, "orders");

		if (named && named->text)
			PUSH(arena, orders, named->text);
	}
	return has_telling_word(arena, views, strings_join(arena, orders, ";")) ||
	       (view && view_phase_info(views, view, receipt->game.seats).discreet);
}

/*
 * A receipt stays on the page, so it leaves out the news and who is awaited, which the page keeps
 * up to date. Returns its paragraphs that name orders, and takes them out.
 */
static struct messages take_orders_named(struct arena *arena, struct letter *receipt)
{
	struct messages named = {0}, others = {0};

	FOR_EACH (paragraph, receipt->paragraphs) {
		if (message_argument(*paragraph, "orders"))
			PUSH(arena, named, *paragraph);
		else if (!text_starts((*paragraph)->id, "roll."))
			PUSH(arena, others, *paragraph);
	}
	receipt->paragraphs = others;
	if (letter_views(receipt)->in_turns)
		receipt->news.count = 0;
	return named;
}

static void put_receipt(struct arena *arena, json_t *answer, const struct letter *letter,
			struct messages named)
{
	struct reader reader = letter_reader(letter);
	bool has_secrets = letter_views(letter)->telling_words && !letter->game.is_over;
	json_t *receipt = json_object();

	FOR_EACH (paragraph, named)
		put_text(put_item(receipt, "named"), "text",
			 message_words(arena, *paragraph, &reader));
	put_text(receipt, "standing", json_text_at(json_object_get(answer, "sheet"), "orders"));
	put_flag(receipt, "is_blank", !named.count && !*json_text_at(receipt, "standing"));
	put_flag(receipt, "is_folded", has_secrets);
	json_object_set_new(answer, "receipt", receipt);
}

bool game_page_put_answer(struct arena *arena, json_t *values, const struct game_page *page)
{
	struct letter letter = *page->answer;
	const struct game_views *views = letter_views(&letter);
	bool is_receipt = views && !views->is_adjudicated && letter.subject &&
			  text_equal(letter.subject->id, "subject.receipt");

	letter.paragraphs = in_page_terms(arena, letter.paragraphs, page->answers_button);

	struct messages named =
		is_receipt ? take_orders_named(arena, &letter) : (struct messages){0};
	json_t *answer = letter_wording(arena, views, &letter);

	if (!answer)
		return false;
	if (is_receipt)
		put_receipt(arena, answer, &letter, named);
	put_flag(answer, "tells_a_secret",
		 is_receipt && views->telling_words && tells_a_secret(arena, page->answer));
	put_text(answer, "verdict", page->verdict);
	put_words(arena, answer, "outcome",
		  MESSAGE(arena, letter.guess
					 ? "guess.outcome"
					 : text_format(arena, "web.verdict.%s", page->verdict)));
	if (letter.guess)
		put_text(answer, "guess", letter.guess);
	put_flag(answer, "offers_as_text", page->offers_as_text);
	put_flag(answer, "is_repeat", page->is_repeat);
	put_flag(answer, "has_list", letter.list.count + letter.news.count > 0);
	put_flag(answer, "has_footnotes", letter.footnotes.count > 0);
	put_flag(answer, "has_unread", letter.unread.count > 0);
	json_object_set(values, page->answers_post ? "post_answer" : "answer", answer);
	return true;
}
