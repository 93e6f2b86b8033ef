# shellcheck shell=bash
# Tokens for trying the API, as a product would issue them.

base64url() {
  openssl base64 -A | tr '+/' '-_' | tr -d '='
}

json_string() {
  [[ $1 != *[[:cntrl:]]* ]] || fail "a token's values cannot hold control characters."
  local escaped=${1//\\/\\\\}
  printf '"%s"' "${escaped//\"/\\\"}"
}

command_token() {
  (($# >= 2)) || fail "give a tenant and a user: ./sluice token 1 alice [SCOPE…] [CLAIM=VALUE…]"
  local key claims argument scopes='' unsigned
  key=${SLUICE_JWT_SECRET:-$(recorded SLUICE_JWT_SECRET)}
  [[ -n $key ]] || fail "this cluster has no secret yet. Run ./sluice up first."
  claims="\"tenant\":$(json_string "$1")"
  claims+=",\"sub\":$(json_string "$2")"
  for argument in "${@:3}"; do
    if [[ $argument == *=* ]]; then
      claims+=",$(json_string "${argument%%=*}"):$(json_string "${argument#*=}")"
    else
      scopes+=${scopes:+ }$argument
    fi
  done
  claims+=",\"scope\":$(json_string "$scopes")"
  claims+=",\"exp\":$(($(date +%s) + 24 * 60 * 60))"
  unsigned=$(printf '{"alg":"HS256","typ":"JWT"}' | base64url).$(printf '{%s}' "$claims" | base64url)
  echo "$unsigned.$(printf %s "$unsigned" | openssl dgst -sha256 -binary -hmac "$key" | base64url)"
}
