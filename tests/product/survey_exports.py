"""One made-up survey, written by a model, as each of six survey tools would export it."""

import csv
import random
from typing import NamedTuple

import openpyxl

WHO, AGE = "Which of these best describes you?", "What is your age?"
SUNDAYS, WHY = "Should the library open on Sundays?", "Please explain your answer"
SERVICES, RATE = "Which services do you use?", "How satisfied are you with each of these?"
KIOSK, KIOSK_WHY = "What should happen to the kiosk?", "Why do you say that?"
BENEFIT, OTHER = "What is the biggest benefit of the new hours?", "Other thoughts"
BOXES = ["Books", "Computers", "Talks, clubs and story time"]
ROWS = ["Opening hours", "Seating"]
SCALE = ["Very satisfied", "Satisfied", "Neutral", "Dissatisfied", "Very dissatisfied"]
SUBJECTS = ["air", "noise", "trade", "cost"]
NAMES = ["Edith", "Omar", "Priya", "Tom", "Ines", "Kofi"], ["Caldwell", "Naylor", "Finch", "Okoro"]


class Person(NamedTuple):
    number: int
    first: str
    last: str
    who: str
    age: str
    sundays: str
    why: str
    services: list[str]
    ratings: list[str]
    kiosk: str
    kiosk_why: str
    benefit: str
    other: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.first}{self.number}@example.com".lower()

    @property
    def ip(self):
        return f"203.0.113.{self.number % 250}"

    @property
    def time(self):
        return f"2026-03-{self.number % 28 + 1:02} 09:{self.number % 60:02}:00"


def people(count=60, seed=0):
    """Supporters seldom write, so the text alone gives the wrong headline."""
    draw = random.Random(seed)

    def sentence(verdict, chance):
        text = f"It is {verdict} for the {draw.choice(SUBJECTS)} on {draw.randrange(9999)} days."
        return text if draw.random() < chance else ""

    found = []
    for number in range(1, count + 1):
        sundays = draw.choices(["Yes", "No", "Don't know", ""], [10, 7, 2, 1])[0]
        found.append(
            Person(
                number,
                *map(draw.choice, NAMES),
                who=draw.choice(["Resident", "Resident", "Trader", "Visitor"]),
                age=draw.choice(["Under 18", "18-44", "45-64", "65+", "Prefer not to say"]),
                sundays=sundays,
                why=sentence("good", 0.3) if sundays == "Yes" else sentence("bad", 0.9),
                services=[box for box in BOXES if draw.random() < 0.5],
                ratings=[draw.choice(SCALE) for _ in ROWS],
                kiosk=draw.choice(["Remove it", "Remove it", "Change it", "Keep it"]),
                kiosk_why=sentence("bad", 0.6),
                benefit=draw.choice(["None", "None", "Don't know", sentence("good", 0.8)]),
                other=sentence("good", 0.4),
            )
        )
    return found


def _rest(one):
    return [one.kiosk, one.kiosk_why, one.benefit, one.other]


REST = [KIOSK, KIOSK_WHY, BENEFIT, OTHER]


def google_forms(everyone):
    header = ["Timestamp", "Email Address", "Your name", WHO, AGE, SUNDAYS, WHY, SERVICES]
    return [[*header, *(f"{RATE} [{row}]" for row in ROWS), *REST]] + [
        [one.time, one.email, one.name, one.who, one.age, one.sundays, one.why]
        + [", ".join(one.services), *one.ratings, *_rest(one)]
        for one in everyone
    ]


def microsoft_forms(everyone):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Last modified time"]
    return [[*header, WHO, f"{AGE}\n", SUNDAYS, WHY, SERVICES, *ROWS, *REST]] + [
        [one.number, one.time, one.time, one.email, one.name, "", one.who, one.age, one.sundays]
        + [one.why, "".join(f"{box};" for box in one.services), *one.ratings, *_rest(one)]
        for one in everyone
    ]


def qualtrics(everyone):
    fields = {
        **{"StartDate": "Start Date", "Status": "Response Type", "IPAddress": "IP Address"},
        **{"Progress": "Progress", "Duration (in seconds)": "Duration (in seconds)"},
        **{"Finished": "Finished", "ResponseId": "Response ID"},
        **{"RecipientLastName": "Recipient Last Name", "RecipientEmail": "Recipient Email"},
        **{"RecipientFirstName": "Recipient First Name", "UserLanguage": "User Language"},
        **{"LocationLatitude": "Location Latitude", "Q1": WHO, "Q2": AGE, "Q3": SUNDAYS},
        **{"Q4": WHY, "Q5": f"{SERVICES} - Selected Choice"},
        **{f"Q6_{place}": f"{RATE} - {row}" for place, row in enumerate(ROWS, 1)},
        **{f"Q{place}": question for place, question in enumerate(REST, 7)},
    }

    def row(one, status="IP Address"):
        return (
            [one.time, status, one.ip, 100, 60 + one.number, "True", f"R_{status[0]}{one.number}"]
            + [one.last, one.email, one.first, "EN", f"51.{one.number}", one.who, one.age]
            + [one.sundays, one.why, ",".join(one.services), *one.ratings, *_rest(one)]
        )

    imports = [f'{{"ImportId":"{code}"}}' for code in fields]
    preview = row(everyone[0]._replace(sundays="No"), "Survey Preview")
    return [list(fields), list(fields.values()), imports, preview, *map(row, everyone)]


def surveymonkey(everyone):
    own = ["Respondent ID", "Collector ID", "Start Date", "IP Address", "Email Address"]
    own += ["First Name", "Last Name", "Custom Data 1"]
    closed, typed = "Response", "Open-Ended Response"
    first = [*own, WHO, AGE, SUNDAYS, WHY, SERVICES, "", "", RATE, "", *REST]
    second = [""] * len(own) + [closed] * 3 + [typed, *BOXES, *ROWS, closed] + [typed] * 3
    return [first, second] + [
        [114000 + one.number, 42, one.time, one.ip, one.email, one.first, one.last, "", one.who]
        + [one.age, one.sundays, one.why, *(box * (box in one.services) for box in BOXES)]
        + [*one.ratings, *_rest(one)]
        for one in everyone
    ]


def citizen_space(everyone):
    header = ["What is your name? - Name", "What is your email address? - Email"]
    header += [f"{WHO} - Type", f"{AGE} - Age", f"{SUNDAYS} - Sundays", f"{SUNDAYS} - Comments"]
    header += [f"{SERVICES} - Services", *(f"{RATE} - Rating - {row}" for row in ROWS)]
    header += [f"{KIOSK} - Kiosk", f"{KIOSK} - {KIOSK_WHY}", f"{BENEFIT} - Benefit", OTHER]
    header += ["Response ID", "IP Address", "Created Date", "Citizen Space Version"]
    header += ["Consultation State", "Browser Identification"]
    return [header] + [
        [one.name, one.email, one.who, one.age, one.sundays or "Not Answered", one.why]
        + [", ".join(one.services) or "Not Answered", *one.ratings, *_rest(one)]
        + [f"ANON-7K2M-{one.number}", one.ip, one.time, "v7.1.0", "open", "Mozilla/5.0 (X11)"]
        for one in everyone
    ]


def eusurvey(everyone):
    header = ["First name", "Surname", "Email (this won't be published)"]
    header += ["I agree with the personal data protection provisions", WHO, AGE, SUNDAYS, WHY]
    header += [SERVICES, *(f"{RATE} : {row}" for row in ROWS), *REST]
    header += ["Contribution ID", "Creation date", "Languages"]
    return [["Alias", "Library2026"], ["Export Date", "01-04-2026 10:00"], [], header] + [
        [one.first, one.last, one.email, header[3], one.who, one.age, one.sundays, one.why]
        + [";".join(one.services), *one.ratings, *_rest(one), f"4f1c-{one.number}", one.time, "EN"]
        for one in everyone
    ]


TOOLS = {
    google_forms: ".csv",
    microsoft_forms: ".xlsx",
    qualtrics: ".csv",
    surveymonkey: ".csv",
    citizen_space: ".xlsx",
    eusurvey: ".xlsx",
}


def export(folder, tool=google_forms, everyone=None):
    path = folder / f"{tool.__name__}{TOOLS[tool]}"
    rows = tool(everyone or people())
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    return path
