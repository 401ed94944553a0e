/* Creating a game. */
#include "games/registry.h"
#include "table/entry/lobby.h"
#include "table/play/chosen_position.h"
#include "web/dashboard/common.h"
#include "web/dashboard/control_form.h"
#include "web/pages/form_submit.h"
#include "web/pages/game_list.h"
#include "web/setup/form_page.h"

static struct response show_kinds(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	json_t *values = dashboard_plain_values(arena, MESSAGE(arena, "dashboard.new.title"));

	kinds_put(arena, values);
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/kinds.html", values);
}

static bool may_create(struct exchange *exchange)
{
	demo_change_sides(exchange);
	return lobby_may_create(exchange->transaction, exchange->person);
}

static struct response refuse_creator(struct exchange *exchange)
{
	return respond_problem(exchange, MHD_HTTP_FORBIDDEN,
			       MESSAGE(exchange->arena, "refusal.may-not-create"));
}

struct response show_new_game(struct exchange *exchange)
{
	const char *kind = exchange_query(exchange, "game");
	const struct game *game = kind ? game_find(kind) : NULL;

	if (!may_create(exchange))
		return refuse_creator(exchange);
	if (!kind)
		return show_kinds(exchange);
	if (!game)
		return respond_not_found(exchange);

	struct setup_draft draft = draft_new(exchange->arena, game, exchange->person->zone);

	return form_page_show(exchange, &draft, MHD_HTTP_OK, NULL);
}

static const char *trimmed_field(const struct exchange *exchange, const char *name)
{
	return text_trim(exchange->arena, exchange_field(exchange, name));
}

/* Invitations go through request_submit, which has their limits. The table is stale afterwards. */
static const struct message *invite(struct exchange *exchange, const struct member *master,
				    const char *addresses)
{
	struct request request = {text_format(exchange->arena, "invite %s", addresses),
				  PROOF_KEY,
				  master->person_id,
				  master->id,
				  master->key_generation,
				  CURRENT_PHASE};
	struct answer answer = request_submit(exchange->transaction, &request);

	return answer.verdict == VERDICT_ACCEPTED ? NULL : answer.letter->paragraphs.items[0];
}

static const struct message *fill(struct exchange *exchange, struct table *table)
{
	struct arena *arena = exchange->arena;
	const char *nick = trimmed_field(exchange, "nick"),
		   *bots_typed = trimmed_field(exchange, "bots");
	const char *addresses;
	const struct message *wrong =
		control_list_read(arena, exchange_field(exchange, "addresses"), &addresses);
	struct member *player;
	int64_t bots = 0;

	if (*bots_typed && !text_number(bots_typed, 0, table->game->max_seats, &bots))
		return MESSAGE(arena, "dashboard.new.bad-bots",
			       ARG_NUMBER("max", table->game->max_seats));
	if (!wrong && *nick)
		wrong = lobby_join(table, exchange->person, nick, &player);
	while (!wrong && bots--)
		wrong = lobby_add_bot(table, &player);
	if (!wrong && *trimmed_field(exchange, "position"))
		wrong = position_choose(
			table, exchange_field(exchange, "position"),
			(int)(table_players(table).count + text_words(arena, addresses).count));
	if (wrong)
		return wrong;
	FOR_EACH (member, table->members)
		lobby_welcome(table, *member);
	return *addresses ? invite(exchange, table_first_master(table), addresses) : NULL;
}

static const struct message *create(struct exchange *exchange, const struct setup_draft *draft,
				    const char *name)
{
	struct strings options = {0};
	struct table *table;
	const struct message *wrong = draft_options(draft, &options);

	if (wrong || (wrong = lobby_create(exchange->transaction, draft->game->id, name, options,
					   exchange->person, &table)))
		return wrong;
	return fill(exchange, table);
}

static struct setup_draft draft_sent(const struct exchange *exchange)
{
	return (struct setup_draft){exchange->arena, game_find(exchange_field(exchange, "game")),
				    exchange->form};
}

struct response take_new_game(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct setup_draft draft = draft_sent(exchange);
	const char *name = trimmed_field(exchange, "name");

	if (!may_create(exchange))
		return refuse_creator(exchange);
	if (!draft.game || !*exchange_field(exchange, "request_id"))
		return respond_incomplete(exchange);
	if (*exchange_field(exchange, "edit"))
		return form_page_show(exchange, &draft, MHD_HTTP_OK, NULL);

	/* A refusal is not committed, so only a form that made its game can come as a repeat. */
	const struct message *wrong =
		form_is_repeat(exchange, "new", name) ? NULL : create(exchange, &draft, name);

	if (wrong)
		return form_page_show(exchange, &draft, MHD_HTTP_UNPROCESSABLE_CONTENT, wrong);
	return commit_and_redirect(exchange, text_format(arena, "/games/%s/dashboard", name));
}
