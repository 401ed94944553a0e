/* Creating a game. */
#include "table/chosen_position.h"
#include "table/lobby.h"
#include "web/dashboard/control_form.h"
#include "web/dashboard/desk.h"
#include "web/dashboard/option_form.h"
#include "web/kinds.h"
#include "web/sending.h"

/* The platform's options that most masters set. The rest are folded away. */
#define COMMON_OPTIONS "period at zone blind"

static struct response show_kinds(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	json_t *values = desk_plain_values(arena, MESSAGE(arena, "dashboard.new.title"));

	kinds_put(arena, values);
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/kinds.html", values);
}

static struct response show_form(struct exchange *exchange, const struct game *game,
				 const char *zone, const struct message *trouble)
{
	struct arena *arena = exchange->arena;
	json_t *values = desk_plain_values(arena, MESSAGE(arena, "dashboard.new.title"));
	struct strings common = text_words(arena, COMMON_OPTIONS);

	put_text(values, "kind", game->id);
	put_words(arena, values, "title", MESSAGE(arena, game->title));
	put_words(arena, values, "summary", MESSAGE(arena, game->summary));
	put_words(arena, values, "trouble", trouble);
	json_object_set(values, "draft", exchange->form ? exchange->form : json_null());
	put_flag(values, "has_own_options", game->options->name != NULL);
	for (const struct option_spec *spec = game->options; spec->name; spec++)
		option_field_put(exchange, values, "own_options", spec, spec->fallback);
	for (const struct option_spec *spec = table_options; spec->name; spec++)
		option_field_put(exchange, values,
				 strings_contain(common, spec->name) ? "common_options"
								     : "rare_options",
				 spec, spec->kind == OPTION_ZONE && zone ? zone : spec->fallback);
	return respond_page(exchange, trouble ? MHD_HTTP_UNPROCESSABLE_CONTENT : MHD_HTTP_OK,
			    "web/dashboard/new.html", values);
}

static bool may_create(struct exchange *exchange)
{
	desk_change_sides(exchange);
	return lobby_may_create(exchange->visit, exchange->person);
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
	return game ? show_form(exchange, game, exchange->person->zone, NULL)
		    : respond_not_found(exchange);
}

static const char *trimmed_field(const struct exchange *exchange, const char *name)
{
	return text_trim(exchange->arena, exchange_field(exchange, name));
}

/* Invitations go through the door, which has their limits. The table is stale afterwards. */
static const struct message *invite(struct exchange *exchange, const struct member *master,
				    const char *addresses)
{
	struct request request = {text_format(exchange->arena, "invite %s", addresses),
				  PROOF_KEY,
				  master->person_id,
				  master->id,
				  master->key_generation,
				  CURRENT_PHASE};
	struct answer answer = door_submit(exchange->visit, &request);

	return answer.verdict == VERDICT_ACCEPTED ? NULL : answer.letter->paragraphs.items[0];
}

static const struct message *fill(struct exchange *exchange, struct table *table)
{
	struct arena *arena = exchange->arena;
	const char *nick = trimmed_field(exchange, "nick"),
		   *bots_typed = trimmed_field(exchange, "bots");
	const char *addresses = control_list(arena, exchange_field(exchange, "addresses"));
	const struct message *wrong = NULL;
	struct member *player;
	int64_t bots = 0;

	if (*bots_typed && !text_number(bots_typed, 0, table->game->max_seats, &bots))
		return MESSAGE(arena, "dashboard.new.bad-bots",
			       ARG_NUMBER("max", table->game->max_seats));
	if (*nick)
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

static const struct message *create(struct exchange *exchange, const struct game *game,
				    const char *name)
{
	struct strings options = {0};
	struct table *table;

	option_fields_read(exchange, game->options, &options);
	option_fields_read(exchange, table_options, &options);

	const struct message *wrong =
		lobby_create(exchange->visit, game->id, name, options, exchange->person, &table);

	return wrong ? wrong : fill(exchange, table);
}

struct response take_new_game(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct game *game = game_find(exchange_field(exchange, "game"));
	const char *name = trimmed_field(exchange, "name");

	if (!may_create(exchange))
		return refuse_creator(exchange);
	if (!game || !*exchange_field(exchange, "request_id"))
		return respond_incomplete(exchange);

	/* A refusal is not committed, so only a form that made its game can come as a repeat. */
	const struct message *wrong =
		form_is_repeat(exchange, "new", name) ? NULL : create(exchange, game, name);

	if (wrong)
		return show_form(exchange, game, NULL, wrong);
	return commit_and_redirect(exchange, text_format(arena, "/games/%s/dashboard", name));
}
