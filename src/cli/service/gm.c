#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/address.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/scheduler.h"
#include "daemon/service_dir.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "mail/in/inbox.h"
#include "model/option_files.h"
#include "render/template.h"
#include "render/wording.h"
#include "store/files/files.h"
#include "table/adjudication/commands/commands.h"
#include "table/commands/commands.h"
#include "table/entry/lobby.h"
#include "table/play/commit.h"
#include "table/request/request.h"

/* Only the operator can help a game whose masters have all left. */
static struct answer appoint_master(struct table *table, const char *text)
{
	struct arena *arena = table->arena;
	struct strings words = text_words(arena, text);
	const char *address = words.count == 2 && text_equal(words.items[0], "master")
				      ? address_read(arena, words.items[1])
				      : NULL;
	struct member *master = NULL;
	const struct message *wrong =
		address ? lobby_add_master(table, person_enrol(table->transaction->db, address),
					   &master)
			: MESSAGE(arena, "gm.none", ARG_TEXT("name", table->row.name));
	struct letter *letter = NEW(arena, struct letter);

	if (!wrong)
		lobby_welcome(table, master);
	PUSH(arena, letter->paragraphs,
	     wrong ? wrong : MESSAGE(arena, "answer.master", ARG_TEXT("address", address)));
	return (struct answer){wrong ? VERDICT_REFUSED : VERDICT_ACCEPTED, letter};
}

/* Nobody else may delete it: an upgrade could bring it back. */
static struct answer command_unreadable(struct table *table, struct strings words)
{
	struct arena *arena = table->arena;
	struct letter *letter = NEW(arena, struct letter);

	table->is_deleted = words.count == 1 && text_equal(words.items[0], "delete");
	FOR_EACH (member, table->members)
		if (table->is_deleted && table->row.stage != STAGE_OVER)
			lobby_send_farewell(table, *member, "subject.deleted",
					    "unreadable.deleted");
	PUSH(arena, letter->paragraphs,
	     MESSAGE(arena, table->is_deleted ? "answer.deleted" : "unreadable.to-operator",
		     ARG_TEXT("name", table->row.name), ARG_TEXT("fault", table->fault)));
	return (struct answer){table->is_deleted ? VERDICT_ACCEPTED : VERDICT_REFUSED, letter};
}

/* Only here can `option` name a file. */
static const struct message *load_documents(const struct table *table, struct strings *words)
{
	if (words->count == 1 && text_starts(words->items[0], "option ") &&
	    !strpbrk(words->items[0], ";\n"))
		*words = text_words(table->arena, words->items[0]);
	return text_equal(words->items[0], "option")
		       ? options_load_files(table->arena, table->game->options, NULL,
					    strings_from(*words, 1))
		       : NULL;
}

/* The operator speaks as the game's first master, and is as blind as they are. */
static struct answer speak_as_master(struct transaction *transaction, const char *name,
				     struct strings words)
{
	struct table *table = table_open(transaction, game_named(transaction->db, name));

	if (!table) {
		if (!db_failed(transaction->db))
			fail_with(transaction->arena,
				  MESSAGE(transaction->arena, "lobby.no-such-game",
					  ARG_TEXT("name", name)));
		return (struct answer){VERDICT_REFUSED};
	}
	if (table->fault)
		return command_unreadable(table, words);

	const struct message *wrong = load_documents(table, &words);

	if (wrong) {
		fail_with(transaction->arena, wrong);
		return (struct answer){VERDICT_REFUSED};
	}

	const char *text = strings_join(transaction->arena, words, " ");
	const struct member *master = table_first_master(table);

	if (!master)
		return appoint_master(table, text);
	return request_submit(transaction,
			      &(struct request){text, PROOF_OPERATOR, master->person_id, master->id,
						master->key_generation, CURRENT_PHASE});
}

/* A terminal takes texts of any length, and no files. */
static void load_texts(struct transaction *transaction, struct letter *letter)
{
	struct arena *arena = transaction->arena;
	struct attachment file;

	for (size_t i = 0; i < letter->text_headings.count; i++)
		if (file_load(transaction->db, arena, letter->texts.items[i].id, &file))
			PUSH(arena, letter->shown_texts,
			     {file.bytes, .heading = letter->text_headings.items[i]});
	if (letter->zip.count || letter->files.count)
		PUSH(arena, letter->paragraphs,
		     message_with_files(arena,
					MESSAGE(arena, "folder.by-collect",
						ARG_TEXT("name", letter->game.name)),
					letter->files));
}

static int show(struct arena *arena, const struct answer *answer)
{
	const struct letter *letter = answer->letter;

	if (answer->verdict != VERDICT_ACCEPTED) {
		struct reader reader = letter_reader(letter);

		log_error("%s", message_words(arena, letter->paragraphs.items[0], &reader));
		return EXIT_FAILURE;
	}

	json_t *values = letter_wording(arena, letter_views(letter), letter);
	const char *text = values ? template_fill(arena, "terminal.txt", values) : NULL;

	if (!text)
		return EXIT_FAILURE;
	fputs(text, stdout);
	return EXIT_SUCCESS;
}

static int command(const struct arguments *arguments, struct service_dir *service_dir)
{
	int status = EXIT_FAILURE;

	/* Orders that are already on their way come first, in case this ends the phase. */
	inbox_catch_up(&service_dir->service, arguments->words.items[0]);
	work_catch_up(&service_dir->service);

	struct transaction *transaction = transaction_begin(&service_dir->service);
	struct answer answer = speak_as_master(transaction, arguments->words.items[0],
					       strings_from(arguments->words, 1));

	if (answer.verdict == VERDICT_ACCEPTED)
		load_texts(transaction, answer.letter);
	if (answer.letter && transaction_commit(transaction))
		status = show(transaction->arena, &answer);
	transaction_end(transaction);
	work_catch_up(&service_dir->service);
	return status;
}

static void print_commands(struct arena *arena)
{
	struct messages lines =
		commands_help(arena, &all_commands, WHO_MASTER, (struct strings){0});

	puts("\nSeveral commands, separated by \";\", are taken all together or not at all:");
	FOR_EACH (line, lines)
		printf("  %s\n", message_words(arena, *line, NULL));
	puts("\nA game that is adjudicated also has:");
	lines = commands_help(arena, &adjudicating_commands, WHO_MASTER, (struct strings){0});
	FOR_EACH (line, lines)
		printf("  %s\n", message_words(arena, *line, NULL));
}

const struct subcommand gm_subcommand = {
	.name = "gm",
	.usage = "NAME COMMAND...",
	.summary = "give a game master's command",
	.min_words = 2,
	.max_words = SIZE_MAX,
	.run_on_service = command,
	.more_help = print_commands,
};
