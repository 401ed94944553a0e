/* Signing in by a link that works once. */
#ifndef TURNPOST_WEB_SIGN_IN_H
#define TURNPOST_WEB_SIGN_IN_H

#include "base/clock.h"

#define SIGN_IN_SECONDS HOUR

#endif
