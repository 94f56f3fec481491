#!/bin/sh
#SBATCH --job-name=micropixel
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --output=micropixel-%A-%a.log
#
# Renders one Zarr store or tile folder, with one shard in each task of a job array. The arguments are those of
# `micropixel render`, and sbatch's own flags override the lines above:
#
#   sbatch --array=1-32 slurm-render.sh chip.gds --layer 68/20 --pixel 100nm --out chip.zarr
#
# The input and the output must be on a file system that every node sees. If some tasks fail or run out of time, submit
# the same command again: what is already there is kept. Set MICROPIXEL to the program's path if it is not on PATH.
set -eu

: "${SLURM_ARRAY_TASK_ID:?Submit this script with sbatch}"
count=$SLURM_ARRAY_TASK_COUNT
if [ $((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1)) -ne "$count" ]; then
  echo "Give --array one unbroken range, such as 1-$count." >&2
  exit 1
fi
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))

exec "${MICROPIXEL:-micropixel}" render "$@" --shard "$shard/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}"
