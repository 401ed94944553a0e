/* What a viewer sees must stay the same when a secret is changed. */
#ifndef TURNPOST_REFEREE_CHECK_AUDIENCES_H
#define TURNPOST_REFEREE_CHECK_AUDIENCES_H

#include "referee/check/trial.h"

void inspect_audiences(struct trial *trial, viewer_t viewer);

#endif
