/*
 * What posts, pages and orders cost after a long talk in one phase. The short talk and the long
 * each have a daemon and a database, and take turns request by request.
 */
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "figures.h"
#include "parts.h"
#include "store/people/api_tokens.h"
#include "subject.h"
#include "table/talk/conversations.h"
#include "table/talk/posting.h"
#include "web/http/cookies.h"
#include "wire.h"

#define SEATS 15
#define FEW_POSTS 2000
#define POSTS_A_TRANSACTION 200
#define GAMES 5
#define REQUESTS 30 /* of each kind, in each game */
#define POST_TEXT "I keep coming back to the third vote yesterday, and nobody has explained it."

enum asker {
	PLAYER,
	MASTER
};

/* In a path, %s is the game. Posting comes late, since it marks the talk as read. */
static const struct step {
	const char *name;
	enum asker asker;
	const char *path;
	const char *orders; /* for the API; %d is a seat that changes */
	bool is_form, is_last;
} steps[] = {
	{"page", PLAYER, "/games/%s"},
	{"poll", PLAYER, "/games/%s/stamp"},
	{"chat", PLAYER, "/games/%s/talk"},
	{"chat_poll", PLAYER, "/games/%s/talk/stamp"},
	{"filter", PLAYER, "/games/%s/talk?from=player2"},
	{"my_games", PLAYER, "/"},
	{"api_view", PLAYER, "/api/games/%s"},
	{"api_posts", PLAYER, "/api/games/%s/posts"},
	{"master_api_view", MASTER, "/api/games/%s"},
	{"dashboard", MASTER, "/games/%s/dashboard"},
	{"dashboard_poll", MASTER, "/games/%s/dashboard/stamp"},
	{"timeline", MASTER, "/games/%s/dashboard/timeline"},
	{"master_chat", MASTER, "/games/%s/talk"},
	{"status", PLAYER, "/api/games/%s/orders", "status"},
	{"vote", PLAYER, "/api/games/%s/orders", "vote %d"},
	{"api_post", PLAYER, "/api/games/%s/orders", "say " POST_TEXT},
	{"post", PLAYER, "/games/%s/talk", .is_form = true},
	{"phase_end", MASTER, "/api/games/%s/orders", "advance", .is_last = true},
};

struct talked_game {
	const char *name;
	int64_t phase_id;
	const char *credentials[MASTER + 1]; /* as header lines */
	const char *csrf;                    /* the player's */
};

struct side {
	struct subject *subject;
	struct talked_game games[GAMES];
	LIST_OF(double) seconds[COUNT_OF(steps)];
	size_t page_bytes;
};

static const char *sign_in(struct subject *subject, struct transaction *transaction,
			   const struct member *member)
{
	struct site site = {.service = &subject->service, .cookie_seconds = DAY};
	struct exchange exchange = {transaction->arena, &site, .frame = {.root = ""},
				    .transaction = transaction};

	cookies_sign_in(&exchange, member->person_id);

	const char *cookie = facts_get(&exchange.headers, "Set-Cookie");

	return text_format(subject->arena, "Cookie: %.*s\r\nAuthorization: Bearer %s\r\n",
			   (int)strcspn(cookie, ";"), cookie,
			   api_token_add(transaction->db, member->person_id, NULL));
}

/* Seat 1, who is measured, writes none of it, and hears no private post. */
static void add_post(struct table *table, int number, bool is_mostly_private)
{
	seat_t speaker = 2 + number % (SEATS - 1);
	seat_t partner = 2 + (speaker - 1 + number / (SEATS - 1) % (SEATS - 2)) % (SEATS - 1);
	const char *name =
		is_mostly_private && number % 10
			? conversation_private_name(table->arena,
						    audience_with(AUDIENCE_OF(speaker), partner))
			: TABLE_CONVERSATION;
	struct conversation conversation;

	if (!conversation_find(table, table_seat(table, speaker), name, &conversation))
		rig_fail("seat %d cannot write in %s", speaker, name);
	table_post(table, table_seat(table, speaker), &conversation, POST_TEXT,
		   (struct file_refs){0});
}

static struct talked_game add_game(struct subject *subject, int posts, bool is_mostly_private)
{
	struct transaction *transaction = transaction_begin(&subject->service);
	struct table *table =
		subject_add_game(subject, transaction, "mafia", SEATS, "setup=werewolf digest=6h");
	int64_t id = table->row.id;
	struct talked_game game = {text_copy(subject->arena, table->row.name),
				   table->row.phase_id,
				   {sign_in(subject, transaction, table_seat(table, 1)),
				    sign_in(subject, transaction, table_first_master(table))}};

	for (int number = 0; number < posts; number++) {
		if (number % POSTS_A_TRANSACTION == 0) {
			subject_commit(transaction);
			transaction = transaction_begin(&subject->service);
			table = table_open(transaction, id);
		}
		add_post(table, number, is_mostly_private);
	}
	subject_commit(transaction);
	return game;
}

static struct side *open_side(const struct rig *rig, const char *name, int posts,
			      bool is_mostly_private)
{
	struct side *side = NEW(rig->arena, struct side);

	side->subject = subject_open_paused(rig, name);
	for (int i = 0; i < rig_scaled(rig, GAMES) && i < GAMES; i++)
		side->games[i] = add_game(side->subject, posts, is_mostly_private);
	subject_run_sql(side->subject, "VACUUM ANALYZE");
	rig_flush(rig);
	return side;
}

static const char *body_of(struct arena *arena, const struct step *step,
			   const struct talked_game *game, int number)
{
	g_autoptr(GString) orders = g_string_new(step->orders);

	g_string_replace(orders, "%d", number % 2 ? "2" : "3", 0);
	if (step->is_form)
		return text_format(arena,
				   "csrf=%s&request_id=%d&send=talk&to=table&talk_readers=%s"
				   "&talk_phase=%" PRId64 "&talk=" POST_TEXT,
				   game->csrf, number,
				   readers_write(arena, (struct readers){AUDIENCE_ALL}),
				   game->phase_id);
	return step->orders ? text_format(arena, "{\"phase_id\":%" PRId64 ",\"orders\":\"%s\"}",
					  game->phase_id, orders->str)
			    : NULL;
}

static void take_step(struct side *side, struct wire *wire, const struct step *step,
		      struct talked_game *game, int number)
{
	static const char token_field[] = "name=\"csrf\" value=\"";
	struct arena *arena = arena_new();
	g_autoptr(GString) path = g_string_new(step->path);
	const char *body = body_of(arena, step, game, number);
	const char *headers = text_format(arena, "%sContent-Type: application/%s\r\n",
					  game->credentials[step->asker],
					  step->is_form ? "x-www-form-urlencoded" : "json");

	g_string_replace(path, "%s", game->name, 0);

	double start = seconds_now();
	const char *answer = http_exchange(arena, wire, path->str, headers, body);

	PUSH(side->subject->rig->arena, side->seconds[step - steps], seconds_now() - start);
	if (!game->csrf) {
		const char *token = strstr(answer, token_field) + strlen(token_field);

		game->csrf = text_slice(side->subject->arena, token, strcspn(token, "\""));
		side->page_bytes = strlen(answer);
	}
	arena_free(arena);
}

static double median_ms(const struct side *side, size_t step)
{
	return 1000 *
	       samples_percentile(
		       (struct samples){side->seconds[step].items, side->seconds[step].count}, 0.5);
}

static void compare(const struct rig *rig, const char *name, bool is_mostly_private)
{
	struct arena *arena = rig->arena;
	int posts = rig_scaled(rig, FEW_POSTS), requests = rig_scaled(rig, REQUESTS);
	struct side *sides[] = {
		open_side(rig, text_format(arena, "short_%s", name), posts, is_mostly_private),
		open_side(rig, text_format(arena, "long_%s", name), 10 * posts, is_mostly_private)};
	int games = sides[0]->subject->games;

	for (int game = 0; game < games; game++) {
		struct wire wires[] = {wire_connect(sides[0]->subject->web_port),
				       wire_connect(sides[1]->subject->web_port)};

		for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
			for (int turn = 0; turn < 2 * (step->is_last ? 1 : requests); turn++) {
				int which = (turn + game) % 2;

				take_step(sides[which], &wires[which], step,
					  &sides[which]->games[game], turn / 2);
			}
		wire_close(&wires[0]);
		wire_close(&wires[1]);
	}
	for (size_t i = 0; i < COUNT_OF(steps); i++) {
		const char *figure_name = text_format(arena, "%s_%s", name, steps[i].name);

		figure(text_format(arena, "%s_ms", figure_name), median_ms(sides[1], i));
		figure(text_format(arena, "%s_ratio", figure_name),
		       median_ms(sides[1], i) / median_ms(sides[0], i));
	}
	figure(text_format(arena, "%s_page_kb", name), (double)sides[1]->page_bytes / 1000);
	for (int i = 1; i >= 0; i--) {
		subject_check(sides[i]->subject,
			      "SELECT count(*) FROM event WHERE conversation IS NOT NULL",
			      (int64_t)games * ((i ? 10 : 1) * posts + 2 * requests));
		subject_close(sides[i]->subject);
	}
}

void measure_posts(const struct rig *rig)
{
	compare(rig, "heard", false);
	compare(rig, "unheard", true);
}
