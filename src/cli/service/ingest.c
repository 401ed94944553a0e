#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"
#include "cli/subcommands.h"
#include "daemon/scheduler.h"
#include "daemon/service_dir.h"
#include "mail/in/inbox.h"

static const struct flag flags[] = {
	{"recipient", "ADDR", "the envelope's recipient, which may hold the reply key"},
	{"sender", "ADDR", "the envelope's sender; empty for a bounce"},
	{0},
};

/* Any trouble is ours and not the message's, so the mail server is always asked to try again. */
static int ingest(const struct arguments *arguments)
{
	struct service_dir *service_dir =
		service_dir_open(arguments->arena, arguments_service_dir(arguments));
	struct buffer kept = {arguments->arena};
	size_t total;

	if (!service_dir)
		return EX_TEMPFAIL;
	if (!file_read_descriptor(STDIN_FILENO, service_dir->service.limits.message_bytes, &kept,
				  &total)) {
		log_error("cannot read the message: %m");
		return EX_TEMPFAIL;
	}

	struct arrival arrival = {
		.mail = {buffer_text(&kept), kept.length, arguments_flag(arguments, "recipient"),
			 arguments_flag(arguments, "sender")},
		.oversized = total > kept.length,
	};
	int64_t id = inbox_receive(&service_dir->service, &arrival);

	if (!id || !inbox_judge_through(&service_dir->service, id))
		return EX_TEMPFAIL;
	work_catch_up(&service_dir->service);
	return EXIT_SUCCESS;
}

const struct subcommand ingest_subcommand = {
	.name = "ingest",
	.usage = "[--recipient ADDR] [--sender ADDR] <MESSAGE",
	.summary = "take one mail on standard input; exit 0 once taken, 75 if it should come again",
	.flags = flags,
	.run = ingest,
};
