#!/bin/sh
# An SSH_ASKPASS program that gives one host its code. Put in your own user, host and account.
#
# The part in brackets comes from your own ssh (8.5 or later), with the host's HostName, or its HostKeyAlias if it has
# one, so another server cannot ask for this code. Keep it in the comparison. The rest is pam_google_authenticator's prompt.
if [ "$1" = "(ada@bastion.example.com) Verification code: " ]; then
    exec checkem code bastion --unused
fi

# Passwords, new host keys and other hosts are for you to answer.
exec </dev/tty 3>/dev/tty
trap 'stty echo; echo >&3' EXIT
trap 'exit 1' INT
stty -echo
printf %s "$1" >&3
IFS= read -r answer && printf '%s\n' "$answer"
