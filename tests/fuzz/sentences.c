/* Any text as a seat's reply and as its post. The first byte picks the game, seat and language. */
#include "games/registry.h"
#include "started.h"
#include "table/commands/commands.h"
#include "table/parse/consent.h"
#include "table/parse/message.h"
#include "table/parse/sheet.h"
#include "table/parse/talk/addressees.h"
#include "table/parse/talk/draft_words.h"
#include "table/parse/talk/thread_reply.h"

static const struct limits limits = {.typed_lines = 500, .talk_bytes = 20480};

static void require_legal(struct arena *arena, const struct vocabulary *vocabulary,
			  struct strings orders)
{
	struct strings canonical = {0};
	struct refusal refusal;

	REQUIRE(!orders.count ||
		vocabulary->views->check(arena, vocabulary->view, orders, &canonical, &refusal));
}

static void try_in_thread(const struct reader_state *reader, const char *text)
{
	struct strings channels = text_words(reader->arena, "Den");
	struct thread_reply reply = thread_reply_read(reader, channels, text);

	REQUIRE(g_utf8_validate(reply.post, -1, NULL));
	REQUIRE(*reply.commands || text_equal(reply.post, text_trim(reader->arena, text)));
	REQUIRE(!draft_word_read(reader, channels, text) || !strchr(text, '?'));
}

static void try_text(struct arena *arena, const struct vocabulary *vocabulary, const char *text)
{
	struct post_orders post = post_read(arena, vocabulary, text);
	struct parsed_message parsed;
	struct sheet_change change;

	require_legal(arena, vocabulary, post.certain);
	require_legal(arena, vocabulary, post.likely);
	require_legal(arena, vocabulary, post.secret);
	REQUIRE(!post.certain.count || !post.likely.count);
	REQUIRE(!vocabulary->views->forms || !(post.certain.count + post.likely.count));
	REQUIRE(consent_in(arena, text) <= CONSENT_DENIED);
	try_in_thread(&(struct reader_state){arena, &all_commands, vocabulary, WHO_PLAYER, &limits},
		      text);
	if (message_parse(arena, &all_commands, vocabulary, WHO_PLAYER, &limits, text, &parsed))
		return;
	REQUIRE(g_utf8_validate(parsed.prose, -1, NULL));
	REQUIRE(parsed.typed.count >= parsed.orders.count);
	FOR_EACH (command, parsed.commands)
		if (text_equal(command->spec->name, "tell"))
			REQUIRE(addressees_of_tell(arena, vocabulary, command, &text).count);
	if (parsed.orders.count &&
	    !sheet_judge(arena, vocabulary, vocabulary->view, &parsed, &change))
		require_legal(arena, vocabulary, change.orders);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!size)
		return 0;

	struct arena *arena = arena_new();
	size_t game_count = 1, language_count = 1;

	while (fuzzed_games()[game_count])
		game_count++;
	while (languages[language_count].code)
		language_count++;

	const struct game *game = fuzzed_games()[data[0] % game_count];
	struct started started = start_game(arena, game);
	seat_t seat = 1 + (seat_t)(data[0] / game_count / language_count) % started.setup.seats;
	const struct game_view *view = game->rules->view(arena, started.state, seat);
	struct strings nicks = text_words(arena, "Ann Bob Will Żaneta Анна Ь Mary-Ann Al Ida Jo");

	nicks.count = MIN(nicks.count, (size_t)started.setup.seats);
	language_use(&languages[data[0] / game_count % language_count]);
	try_text(arena,
		 &(struct vocabulary){game->views, nicks, view_names(arena, game->views, view),
				      .view = view, .seat = seat},
		 text_clean(arena, (const char *)data + 1, size - 1));
	arena_free(arena);
	return 0;
}
