// Filters and opens the list of students. The report reads well without it.

const students = [...document.querySelectorAll("details")];
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));

filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const student of students) {
    student.hidden = !(student.textContent ?? "").toLowerCase().includes(wanted);
  }
});

document.getElementById("toggle")?.addEventListener("click", () => {
  const shown = students.filter((student) => !student.hidden);
  const open = shown.some((student) => !student.open);
  for (const student of shown) student.open = open;
});

function openLinkedStudent() {
  const student = document.getElementById(location.hash.slice(1));
  if (!(student instanceof HTMLDetailsElement)) return;
  student.hidden = false;
  student.open = true;
  student.scrollIntoView();
}

addEventListener("hashchange", openLinkedStudent);
openLinkedStudent();
