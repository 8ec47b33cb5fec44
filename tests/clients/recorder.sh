#!/usr/bin/env bash
# Stands in for the engine QIYUAN, and keeps both sides of each conversation in the folder HOME.
tee "$HOME/heard.$$" | "$QIYUAN" "$@" | tee "$HOME/said.$$"
