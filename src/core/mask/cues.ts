// The words that announce a credential, in the common languages, as parts of patterns.

export type Pattern = Pick<RegExp, "test" | "exec">;

/** Built at its first use: letters of every script are slow to set up, and few texts need them. */
export function pattern(source: string): Pattern {
  let built: RegExp | undefined;
  const regExp = (): RegExp => {
    built ??= new RegExp(source, "iu");
    return built;
  };
  return { test: (text) => regExp().test(text), exec: (text) => regExp().exec(text) };
}

/** A short word must stand alone, or be one part of a name such as DB_PASS. */
const alone = (words: string): string => `(?<!\\p{L})(?:${words})(?!\\p{L})`;

/** Singular only: "passwords" are talked about, not given. */
export const PLAINLY_PASSWORD = [
  "(?:pass ?(?:word|phrase|code)|pin code|passwd|passwort|kennwort|wachtwoord|lösenord|passord|adgangskode)(?![a-z])",
  alone("pwd?|mdp|mot de passe|contraseña|senha|palavra-passe|hasło|heslo|jelszó"),
  alone("parola|şifre(?:si)?|salasana|kata sandi|mật khẩu|парол[ьяеи]м?|κωδικός"),
  "密码|密碼|口令|パスワード|暗証番号|비밀번호|암호|كلمة (?:المرور|السر)|סיסמה|पासवर्ड|รหัสผ่าน",
].join("|");

/** These have everyday meanings too, so they count only right before a value. */
export const PASSWORD = `${PLAINLY_PASSWORD}|${alone("pass|pin|clave")}`;

export const LOGIN = [
  alone(
    "log ?in|log ?on|sign ?in|creds|credentials?|user(?:name)?|account|auth|admin|root|sudo|sshpass",
  ),
  alone(
    "zugang(?:sdaten)?|anmeld\\p{L}{0,8}|benutzer|identifiants?|connexion|usuario|usuário|utente",
  ),
  alone("credenciales|credenciais|credenziali|inloggen|логин"),
  "账号|帳號|登录|ログイン|로그인|계정",
].join("|");

/** A name that is nearly always a secret's. A bare "key" is far more often something else. */
export const SECRET = [
  "(?:secret|token|cookie|session_?id|otp seed|(?:api|access|secret|private|signing|encryption|account|licen[cs]e|master)[ _-]?key)(?![a-z])",
  alone("api-schlüssel|clé (?:api|secrète)|jeton|токен|секрет"),
  "密钥|密鑰|令牌|トークン|APIキー|토큰",
].join("|");

export const KEY = `${alone("key|schlüssel|clé|chave|chiave|sleutel|ключ")}|キー`;

/** "Is", and what else says that the value comes next. */
export const IS = "is|'s|ist|lautet|est|es|è|é|är|er|to|это|是|为|為|は|는|은|[—–-]|->";

/** What joins a password to the thing that it opens. */
export const FOR = "for|of|on|to|für|pour|para|de|du|del|do|da|per";

/** A clause that opens with one of these says what a password must be like, and not what it is. */
export const CONDITION = alone(
  "if|when|unless|whether|until|ensure|sure|check|verify|wenn|falls|ob|si|se|quand|cuando",
);
