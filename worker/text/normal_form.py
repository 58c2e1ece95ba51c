"""One spelling for text that is compared: no particulars, and simplified Chinese."""

import re

from worker.text.plain import HAN

# Which order, sum or address it is says nothing about what is asked.
_PLACEHOLDERS = [
    (re.compile(pattern, re.ASCII), placeholder)
    for pattern, placeholder in [
        (r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+", "name@mail"),
        (r"https?://[!-~]+", "link"),
        (r"\b(?:ord|inv|in|po|so|rma)[-_#]?\d[\w-]*|\b[a-z]{1,5}-\d{2,}[\w-]*|#\d+", "#1"),
        (r"(?:[$€£¥]|\b(?:usd|eur|gbp|cny|rmb)) ?\d(?:[\d,.]*\d)?k?", "$50"),
        (r"\b\d[\d,.]{0,15} ?(?:[$€£]|(?:usd|eur|gbp|dollars|euros|pounds|bucks)\b)", "$50"),
        (r"\d{4,}", "100"),
        (r"\bx{2,}(?:/x{2,})*\b", "x"),
    ]
]
_PARTICULAR = re.compile(r"[\d@]|://|xx")
_SIMPLIFIED = str.maketrans(
    "帳賬戶號碼錄陸電郵貨運單訂費錢還換發遞遲級權員驗證鑰盜騙詐丟機銀轉給們這個沒麼嗎請問謝幫開關閉刪註冊資數據導"
    "師訴詢題點時間經過進態裡裏設備異認識記綁變為無網絡連結壞損種價優積額據離職鎖凍復複覆買賣務專話氣憤爛該應"
    "處會來對從現讓說與後於並將筆兩臺擁團隊組織碼傳寫補償銷續約戶內洩統係頁標準確視見聯繫長親紀頭",
    "账账户号码录陆电邮货运单订费钱还换发递迟级权员验证钥盗骗诈丢机银转给们这个没么吗请问谢帮开关闭删注册资数据导"
    "师诉询题点时间经过进态里里设备异认识记绑变为无网络连结坏损种价优积额据离职锁冻复复复买卖务专话气愤烂该应"
    "处会来对从现让说与后于并将笔两台拥团队组织码传写补偿销续约户内泄统系页标准确视见联系长亲纪头",
)
_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[a-z]{2,}")


def normalised(passage: str) -> str:
    text = simplified(passage.lower())
    if not _PARTICULAR.search(text):
        return text
    for pattern, placeholder in _PLACEHOLDERS:
        text = pattern.sub(placeholder, text)
    return text


def simplified(text: str) -> str:
    """With common traditional Chinese characters in their simplified forms."""
    return text if text.isascii() else text.translate(_SIMPLIFIED)


def is_chinese(text: str) -> bool:
    """A Chinese name in an English sentence does not make it Chinese."""
    characters = len(_HAN.findall(text))
    return characters > 3 or characters > len(_LATIN_WORD.findall(text))
