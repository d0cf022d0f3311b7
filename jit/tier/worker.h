// The *worker*: a second thread, which runs LLVM while the program goes on in quick code.
//
// It is given a copy of a request, and gives back an image. The collector does not know of it, so
// it touches nothing else of the runtime's. Only the runtime's thread calls these functions.
#pragma once

#include "jit/orc/orc.h"

typedef struct Job Job;

// The image also goes into `cache`, unless that is NULL. Returns NULL if there can be no worker.
Job *submit_job(const Request *request, const char *cache);
// The job for which most has been asked lately goes first.
void hurry_job(Job *job, int64_t urgency);
bool is_job_done(const Job *job);

typedef struct {
  Image *image;        // from malloc; NULL if LLVM is missing or has failed
  int64_t start, stop; // on the monotonic clock
} Outcome;
// Either of these is the end of a job. The first needs it to be done.
Outcome finish_job(Job *job);
void abandon_job(Job *job);
