/* Each is defined in the file of its name. */
#ifndef TURNPOST_CLI_SUBCOMMANDS_H
#define TURNPOST_CLI_SUBCOMMANDS_H

#include "cli/arguments.h"

extern const struct subcommand backup_subcommand;
extern const struct subcommand collect_subcommand;
extern const struct subcommand deliver_subcommand;
extern const struct subcommand demo_subcommand;
extern const struct subcommand doctor_subcommand;
extern const struct subcommand draw_subcommand;
extern const struct subcommand edition_subcommand;
extern const struct subcommand engine_confine_subcommand;
extern const struct subcommand export_subcommand;
extern const struct subcommand file_subcommand;
extern const struct subcommand forget_subcommand;
extern const struct subcommand game_subcommand;
extern const struct subcommand games_subcommand;
extern const struct subcommand gm_subcommand;
extern const struct subcommand ingest_subcommand;
extern const struct subcommand init_subcommand;
extern const struct subcommand keygen_subcommand;
extern const struct subcommand login_subcommand;
extern const struct subcommand mail_parse_subcommand;
extern const struct subcommand mail_text_subcommand;
extern const struct subcommand manual_subcommand;
extern const struct subcommand new_subcommand;
extern const struct subcommand referee_subcommand;
extern const struct subcommand restore_subcommand;
extern const struct subcommand routes_subcommand;
extern const struct subcommand serve_subcommand;
extern const struct subcommand sign_subcommand;
extern const struct subcommand simulate_subcommand;
extern const struct subcommand token_subcommand;
extern const struct subcommand verify_subcommand;

/* All of them, ending in NULL. */
extern const struct subcommand *const subcommands[];

#endif
