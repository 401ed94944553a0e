#include <stdio.h>
#include <stdlib.h>

#include "base/address.h"
#include "base/catalogue.h"
#include "cli/home.h"
#include "cli/subcommands.h"
#include "mail/in/inbox.h"
#include "render/template.h"
#include "render/wording.h"
#include "table/door.h"
#include "table/lobby.h"
#include "table/scheduler.h"

/* Only the operator can help a game whose masters have all left. */
static struct answer appoint_master(struct table *table, const char *text)
{
	struct arena *arena = table->arena;
	struct strings words = text_words(arena, text);
	const char *address = words.count == 2 && text_equal(words.items[0], "master")
				      ? address_read(arena, words.items[1])
				      : NULL;
	const struct message *wrong =
		address ? lobby_add_master(table, address)
			: MESSAGE(arena, "gm.none", ARG_TEXT("name", table->row.name));
	struct letter *letter = NEW(arena, struct letter);

	PUSH(arena, letter->paragraphs,
	     wrong ? wrong : MESSAGE(arena, "answer.master", ARG_TEXT("address", address)));
	return (struct answer){wrong ? VERDICT_REFUSED : VERDICT_ACCEPTED, letter};
}

/* The operator speaks as the game's first master, and is as blind as they are. */
static struct answer speak_as_master(struct visit *visit, const char *name, const char *text)
{
	struct table *table = table_open(visit, game_named(visit->db, name));

	if (!table) {
		if (!db_failed(visit->db))
			fail_with(visit->arena, MESSAGE(visit->arena, "lobby.no-such-game",
							ARG_TEXT("name", name)));
		return (struct answer){VERDICT_REFUSED};
	}

	const struct member *master = table_first_master(table);

	if (!master)
		return appoint_master(table, text);
	return door_submit(visit,
			   &(struct request){text, PROOF_OPERATOR, master->person_id, master->id,
					     master->key_generation, CURRENT_PHASE});
}

static int show(struct arena *arena, const struct answer *answer)
{
	if (answer->verdict != VERDICT_ACCEPTED)
		return fail_with(arena, answer->letter->paragraphs.items[0]);

	json_t *values = letter_wording(arena, answer->letter);
	const char *text = values ? template_fill(arena, "terminal.txt", values) : NULL;

	if (!text)
		return EXIT_FAILURE;
	fputs(text, stdout);
	return EXIT_SUCCESS;
}

static int command(const struct arguments *arguments)
{
	const struct home *home = home_open(arguments->arena, home_folder(arguments));
	const char *text = strings_join(arguments->arena, strings_from(arguments->words, 1), " ");
	int status = EXIT_FAILURE;

	if (!home)
		return EXIT_FAILURE;
	/* Orders that are already on their way come first, in case this ends the phase. */
	while (inbox_step(&home->service) == 0)
		continue;
	bots_catch_up(&home->service);

	struct visit *visit = visit_begin(&home->service);
	struct answer answer = speak_as_master(visit, arguments->words.items[0], text);

	if (answer.letter && visit_commit(visit))
		status = show(visit->arena, &answer);
	visit_end(visit);
	bots_catch_up(&home->service);
	return status;
}

static void print_commands(struct arena *arena)
{
	struct messages lines = commands_help(arena, WHO_MASTER);

	puts("\nSeveral commands, separated by \";\", are taken all together or not at all:");
	FOR_EACH (line, lines)
		printf("  %s\n", message_words(arena, *line, NULL));
}

const struct subcommand gm_subcommand = {
	.name = "gm",
	.usage = "NAME COMMAND...",
	.summary = "give a game master's command",
	.min_words = 2,
	.max_words = SIZE_MAX,
	.run = command,
	.more_help = print_commands,
};
