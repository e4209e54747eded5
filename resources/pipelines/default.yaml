extends: penn
