#include "games/lua/orders.h"

#include <glib.h>
#include <string.h>

#include "i18n/po_file.h"

#define LIKELY_CHOICES 4

static void take_verdict(struct results *results, void *into)
{
	struct verdict *verdict = into;

	verdict->refusal.reason = take_words(at_field(results, "refusal"));
	if (!take_nothing(at_field(results, "index")))
		verdict->refusal.order = take_integer(results, "an index", 1, MOST_ORDERS) - 1;
	verdict->canonical = take_texts(at_field(results, "spellings"), "an order");
	verdict->sheet = take_standing_orders(at_field(results, "sheet"));
}

static bool is_resignation(const struct script_view *view, struct strings orders)
{
	return view->position.script->views.in_turns && !view->position.is_over &&
	       !audience_has(view->position.out, view->viewer) && orders.count == 1 &&
	       text_equal(orders.items[0], RESIGNATION);
}

/* The platform judges a message several times on its way in, so a thread keeps its last legal one.
 */
struct judged {
	struct arena *arena; /* owns all of this */
	const char *question;
	struct verdict verdict;
};

static void forget_judged(void *judged)
{
	arena_free(((struct judged *)judged)->arena);
}

static GPrivate last_judged = G_PRIVATE_INIT(forget_judged);

/* All that a verdict depends on. The case of letters matters only in an order's free text. */
static const char *question_of(struct arena *arena, const struct script_view *view,
			       struct strings orders)
{
	struct facts facts = script_view_facts(arena, (const struct game_view *)view);
	struct buffer question = {arena};

	buffer_format(&question, "%d of %d\n", view->viewer, view->position.setup.seats);
	buffer_add(&question, facts_write(arena, &view->position.setup.options));
	FOR_EACH (order, orders)
		buffer_format(&question, "%zu %s\n", strlen(*order),
			      strchr(*order, ':') ? *order : text_lower(arena, *order));
	buffer_add(&question, facts_write(arena, &facts));
	return buffer_text(&question);
}

static struct verdict copy_of(struct arena *arena, const struct verdict *legal)
{
	struct verdict copy = {.refusal = legal->refusal};

	FOR_EACH (order, legal->canonical)
		PUSH(arena, copy.canonical, text_copy(arena, *order));
	FOR_EACH (order, legal->sheet)
		PUSH(arena, copy.sheet,
		     (struct standing_order){text_copy(arena, order->name),
					     text_copy(arena, order->spelling)});
	return copy;
}

static bool ask_for_verdict(struct arena *arena, const struct script_view *view,
			    struct strings orders, struct verdict *verdict)
{
	const char *question = question_of(arena, view, orders);
	struct judged *last = g_private_get(&last_judged);

	if (last && text_equal(last->question, question)) {
		*verdict = copy_of(arena, &last->verdict);
		return true;
	}
	/* A message's lines are tried in many ways, and need not each wait for the same loop. */
	if (game_failure_is_latest(view->position.setup.uid, "check") ||
	    !view_call(arena, view, (struct view_call){"check", take_verdict, verdict, &orders}))
		return false;
	if (!verdict->refusal.reason) {
		struct arena *own = arena_new();

		last = NEW(own, struct judged);
		*last = (struct judged){own, text_copy(own, question), copy_of(own, verdict)};
		g_private_replace(&last_judged, last);
	}
	return true;
}

bool script_judge(struct arena *arena, const struct script_view *view, struct strings orders,
		  struct verdict *verdict)
{
	*verdict = (struct verdict){.refusal.order = WHOLE_SHEET};
	if (!viewer_is_seat(view->viewer))
		verdict->refusal.reason = MESSAGE(arena, "script.refusal.not-awaited");
	else if (is_resignation(view, orders))
		verdict->canonical = orders;
	else if (orders.count <= MOST_ORDERS && !ask_for_verdict(arena, view, orders, verdict))
		verdict->refusal =
			(struct refusal){MESSAGE(arena, "script.refusal.failed"), WHOLE_SHEET};
	else if (orders.count > MOST_ORDERS || verdict->sheet.count > MOST_ORDERS)
		verdict->refusal = (struct refusal){
			MESSAGE(arena, "script.refusal.too-many", ARG_NUMBER("most", MOST_ORDERS)),
			WHOLE_SHEET};
	if (verdict->refusal.order >= orders.count)
		verdict->refusal.order = WHOLE_SHEET;
	return !verdict->refusal.reason;
}

bool script_check(struct arena *arena, const struct game_view *view, struct strings orders,
		  struct strings *canonical, struct refusal *refusal)
{
	struct verdict verdict;

	if (!script_judge(arena, script_view_of(view), orders, &verdict)) {
		*refusal = verdict.refusal;
		return false;
	}
	*canonical = verdict.canonical;
	return true;
}

struct strings script_sheet(struct arena *arena, const struct game_view *view)
{
	struct sheet sheet = view_own_sheet(script_view_of(view));
	struct strings orders = {0};

	FOR_EACH (order, sheet)
		PUSH(arena, orders, order->spelling);
	return orders;
}

static void take_yes_or_no(struct results *results, void *into)
{
	*(bool *)into = take_flag(results);
}

bool script_is_sheet_complete(struct arena *arena, const struct game_view *view)
{
	bool is_complete = false;

	return view_call(arena, script_view_of(view),
			 (struct view_call){"complete", take_yes_or_no, &is_complete}) &&
	       is_complete;
}

static void take_orders(struct results *results, void *into)
{
	*(struct strings *)into = take_texts(results, "an order");
}

struct strings script_moves(struct arena *arena, const struct game_view *view)
{
	struct strings moves = {0};

	view_call(arena, script_view_of(view), (struct view_call){"moves", take_orders, &moves});
	return moves;
}

struct strings script_random_orders(struct arena *arena, const struct script_view *view,
				    struct stream *random)
{
	struct strings orders = {0};

	view_call(arena, view,
		  (struct view_call){"random_bot", take_orders, &orders, .chance = random});
	return orders;
}

struct strings script_bot(struct arena *arena, const struct game_view *opaque,
			  struct stream *bot_random)
{
	const struct script_view *view = script_view_of(opaque);
	struct strings orders = {0};

	if (view->position.script->has_bot &&
	    view_call(arena, view,
		      (struct view_call){"bot", take_orders, &orders, .chance = bot_random}))
		return orders;
	return script_random_orders(arena, view, bot_random);
}

static struct field take_field(struct results *results)
{
	struct field field = {take_words(at_field(results, "label"))};

	field.is_text = take_flag(at_field(results, "is_text"));
	at_field(results, "values");
	TAKE_EACH (results, "values") {
		struct field_value value = {take_text(at_field(results, "words"), "a value")};

		value.label = take_words(at_field(results, "label"));
		PUSH(results->arena, field.values, value);
		results_pop(results);
	}
	if (!field.is_text && !field.values.count)
		results_fail(results, "a blank has no values");
	results_pop(results);
	return field;
}

static struct choice take_choice(struct results *results)
{
	struct choice choice = {take_words(at_field(results, "label"))};

	choice.opening = take_text(at_field(results, "opening"), "an order");
	choice.usage = take_text(at_field(results, "usage"), "an order");
	choice.example = take_text(at_field(results, "example"), "an order");
	at_field(results, "fields");
	TAKE_EACH (results, "fields")
		PUSH(results->arena, choice.fields, take_field(results));
	results_pop(results);
	return choice;
}

static struct menu take_menu(struct results *results)
{
	struct menu menu = {take_words(at_field(results, "title"))};

	at_field(results, "choices");
	TAKE_EACH (results, "choices")
		PUSH(results->arena, menu.choices, take_choice(results));
	if (!menu.choices.count)
		results_fail(results, "a menu has no choices");
	results_pop(results);
	return menu;
}

static void take_menus(struct results *results, void *into)
{
	struct menus menus = {0};

	TAKE_EACH (results, "menus")
		PUSH(results->arena, menus, take_menu(results));
	*(struct menus *)into = menus;
}

struct menus script_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct script_view *view = script_view_of(opaque);
	struct menus menus = {0};
	int count = 0;

	if (viewer_is_seat(view->viewer) && audience_has(view->position.awaited, view->viewer))
		view_call(arena, view, (struct view_call){"menus", take_menus, &menus});
	FOR_EACH (menu, menus) {
		menu->is_secret = view_has_secrets(view);
		FOR_EACH (choice, menu->choices)
			choice->likely = count++ < LIKELY_CHOICES;
	}
	return menus;
}

static struct form_part take_part(struct results *results)
{
	struct form_part part = {
		(int)take_integer(at_field(results, "set"), "a set", SET_OF_NUMBERS, INT32_MAX)};

	if (!take_nothing(at_field(results, "word")))
		part.word = take_text(results, "a word");
	part.rank = take_integer(at_field(results, "rank"), "the number of words in a pattern", 1,
				 MOST_FORM_PARTS) -
		    1;
	part.is_optional = take_flag(at_field(results, "is_optional"));
	part.is_implied = take_flag(at_field(results, "is_implied")) && part.word;
	results_pop(results);
	return part;
}

static struct order_form take_form(struct results *results)
{
	struct order_form form = {.takes_text = take_flag(at_field(results, "takes_text"))};

	form.is_canonical = take_flag(at_field(results, "is_canonical"));
	TAKE_EACH (results, "parts")
		PUSH(results->arena, form.parts, take_part(results));
	return form;
}

/* Returns how many there are. */
static int take_sets(struct results *results, struct order_forms *forms)
{
	int set = 0;

	TAKE_EACH (results, "sets") {
		bool is_value = take_flag(at_field(results, "is_value"));
		bool is_verb = take_flag(at_field(results, "is_verb"));
		struct strings texts = take_texts(results, "a spelling");

		set++;
		FOR_EACH (text, texts)
			PUSH(results->arena, forms->phrases,
			     (struct form_phrase){*text, set, .is_value = is_value,
						  .is_verb = is_verb});
	}
	return set;
}

static void add_pass(struct arena *arena, struct order_forms *forms, int set)
{
	struct order_form form = {.is_canonical = true};

	PUSH(arena, form.parts, (struct form_part){set, EMPTY_SHEET});
	PUSH(arena, forms->forms, form);
	for (const struct language *language = languages; language->code; language++) {
		struct strings ways = text_split(
			arena, text_fold(arena, phrase_find(language, WAYS_TO_PASS, 1)), ',');

		FOR_EACH (way, ways)
			PUSH(arena, forms->phrases,
			     (struct form_phrase){text_trim(arena, *way), set, EMPTY_SHEET});
	}
}

const struct order_forms *take_order_forms(struct results *results)
{
	struct order_forms *forms = NEW(results->arena, struct order_forms);
	int sets = take_sets(at_field(results, "sets"), forms);

	at_field(results, "forms");
	TAKE_EACH (results, "forms")
		PUSH(results->arena, forms->forms, take_form(results));
	results_pop(results);
	FOR_EACH (form, forms->forms)
		FOR_EACH (part, form->parts)
			forms->has_numbers |= part->set == SET_OF_NUMBERS;
	if (!results->script->views.in_turns)
		add_pass(results->arena, forms, sets + 1);
	order_forms_index(results->arena, forms);
	return forms;
}
