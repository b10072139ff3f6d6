% The design of the print edition. markup.py and manuscript.py write these commands.
\NeedsTeXFormat{LaTeX2e}
\ProvidesClass{netlab}
\LoadClass[10pt,twoside,openany]{book}
\RequirePackage[paperwidth=7.5in,paperheight=10in,textwidth=5.6in,inner=1in,
  top=1in,bottom=0.9in,headheight=14pt,headsep=18pt]{geometry}
\RequirePackage{amsmath,graphicx,xcolor,array,booktabs,longtable,framed,enumitem}
\RequirePackage{fancyhdr,needspace,placeins,titlesec,titletoc,unicode-math}
\RequirePackage[unicode,colorlinks,allcolors=ink,linktoc=all,bookmarksnumbered,
  bookmarksdepth=1,hypertexnames=false,pdfdisplaydoctitle,pdflang=en-GB]{hyperref}
\RequirePackage{bookmark}

% Type. DejaVu comes with matplotlib, and has the symbols that the others lack.
\defaultfontfeatures[\rmfamily,\sffamily]{}
\setmainfont{texgyrepagella}[Extension=.otf,UprightFont=*-regular,BoldFont=*-bold,
  ItalicFont=*-italic,BoldItalicFont=*-bolditalic]
\setsansfont{texgyreheros}[Extension=.otf,UprightFont=*-regular,BoldFont=*-bold,
  ItalicFont=*-italic,BoldItalicFont=*-bolditalic,Scale=0.92]
\setmonofont{DejaVuSansMono}[Path=\DejaVuFolder,Extension=.ttf,BoldFont=*-Bold,
  ItalicFont=*-Oblique,BoldItalicFont=*-BoldOblique,Scale=0.82]
\newfontfamily\symbols{DejaVuSans}[Path=\DejaVuFolder,Extension=.ttf,
  BoldFont=*-Bold,Scale=0.85]
\setmathfont{texgyrepagella-math.otf}
% In braces, so that it can be a subscript as it can on the site.
\AtBeginDocument{\renewcommand\triangle{{\bigtriangleup}}}
\newcommand\Glyph[2]{\iffontchar\font#1 #2\else{\symbols#2}\fi}
\tracinglostchars=3 % a missing glyph is an error
\renewcommand\normalsize{\@setfontsize\normalsize{10}{13.4}%
  \abovedisplayskip 8pt plus 2pt minus 2pt \belowdisplayskip\abovedisplayskip
  \abovedisplayshortskip 2pt plus 2pt \belowdisplayshortskip 6pt plus 2pt minus 2pt}
\normalsize
\definecolor{ink}{HTML}{0B4F7C}
\definecolor{tint}{HTML}{EAF2F8}
\definecolor{paper}{HTML}{F5F5F3}
\definecolor{passed}{HTML}{007A59}
\definecolor{quiet}{HTML}{5C5C5C}
\definecolor{amber}{HTML}{D99100}
\definecolor{rust}{HTML}{9A4400}

% Paragraphs.
\parindent 0pt
\parskip 5.5pt plus 1.5pt minus 0.5pt
\frenchspacing
\raggedbottom
\topskip 10pt plus 24pt % so that a page may end a little early, but not far
\emergencystretch 3em
\clubpenalty 10000
\widowpenalty 10000
\setlist{topsep=0pt,partopsep=0pt,itemsep=2pt,parsep=1pt,leftmargin=1.6em}
\newcommand\Joint{\penalty 200\relax}
\newcommand\KeepWithNext{\nobreak\@afterheading} % as a heading is, before a list too
\newcommand\Name[1]{\texttt{#1}}
\newcommand\Anchor[1]{\ifvmode\phantomsection\label{#1}\nobreak
  \else\phantomsection\label{#1}\fi}

% Running heads.
\pagestyle{fancy}
\fancyhf{}
\fancyhead[LE]{\sffamily\small\textbf{\thepage}\qquad\color{quiet}\leftmark}
\fancyhead[RO]{\sffamily\small{\color{quiet}\rightmark}\qquad\textbf{\thepage}}
\renewcommand\headrulewidth{0pt}
\fancypagestyle{plain}{\fancyhf{}\fancyfoot[C]{\sffamily\small\thepage}}
\renewcommand\chaptermark[1]{%
  \markboth{\ifnum\c@secnumdepth=0 \chaptername\ \thechapter. \fi#1}{#1}}
\renewcommand\sectionmark[1]{\markright{#1}}
\renewcommand\cleardoublepage{\clearpage
  \ifodd\c@page\else\null\thispagestyle{empty}\newpage\fi}

% Headings. Sections have no numbers, since the chapters refer to them by name.
\titleformat\chapter[display]{\sffamily\bfseries\raggedright\color{ink}}
  {\Large\mdseries\color{quiet}\chaptername\ \thechapter}{6pt}{\Huge}[\vspace{6pt}\titlerule]
\titlespacing*\chapter{0pt}{10pt}{20pt}
\titleformat\section{\sffamily\bfseries\Large\raggedright\color{ink}}{}{0pt}{}
\titlespacing*\section{0pt}{16pt plus 4pt minus 2pt}{2pt}
\titleformat\subsection{\sffamily\bfseries\large\raggedright}{}{0pt}{}
\titlespacing*\subsection{0pt}{10pt plus 3pt minus 2pt}{0pt}
\newcommand\Chapter[3]{\clearpage\def\chaptername{#1}%
  \ifx\relax#2\relax\setcounter{secnumdepth}{-2}%
  \else\setcounter{secnumdepth}{0}\setcounter{chapter}{\numexpr#2-1}\fi
  \chapter{#3}}
\newcommand\ContentsDepth[1]{\addtocontents{toc}{\protect\setcounter{tocdepth}{#1}}}
\newcommand\Part[3]{\cleardoublepage\thispagestyle{empty}\phantomsection
  \addcontentsline{toc}{part}{\ifx\relax#1\relax\else#1. \fi#2}%
  {\sffamily\raggedright\vspace*{0.4in}{\LARGE\color{quiet}\strut#1\par}%
   {\fontsize{30}{36}\bfseries\color{ink}#2\par\vspace{8pt}\hrule\vspace{16pt}}%
   \parskip 1pt #3}\clearpage}
\newcommand\PartNote[1]{\bigskip{\rmfamily\itshape#1\par}}
\newcommand\PartEntry[2]{\hyperref[#1]{\color{black}#2}\hfill\pageref{#1}\par}

% The front matter.
\newcommand\TitlePage[4]{\thispagestyle{empty}%
  {\sffamily\raggedright\vspace*{0.3in}%
   {\fontsize{44}{50}\bfseries\color{ink}#1\par}\vspace{6pt}{\huge#2\par}%
   \vspace{14pt}{\color{ink}\hrule height 1.5pt}\vfill#4\vfill{\Large#3\par}}\clearpage}
\newcommand\Notice[1]{\thispagestyle{empty}\null\vfill{\small\raggedright#1\par}\clearpage}
\setcounter{tocdepth}{1}
\contentsmargin{2.2em}
\newcommand\Contents{\bookmark[page=3,level=0]{Contents}\chapter*{Contents}%
  \markboth{Contents}{Contents}{\parskip 0pt\hypersetup{linkcolor=.}\@starttoc{toc}}}
\titlecontents{part}[0pt]{\needspace{6\baselineskip}\addvspace{18pt}%
  \sffamily\bfseries\large\color{ink}}{}{}{\hfill\contentspage}
\titlecontents{chapter}[2em]{\addvspace{7pt}\sffamily\bfseries}
  {\contentslabel{2em}}{}{\hfill\contentspage}
\titlecontents{section}[2em]{\small}{}{}{\titlerule*[7pt]{.}\contentspage}

% What is too wide is made smaller. A formula is first tried on two lines.
\newsavebox\measured
\newdimen\room
\newcommand\Fitted{\ifdim\wd\measured>\room\resizebox{\room}{!}{\usebox\measured}%
  \else\usebox\measured\fi}
\newcommand\Display[3]{\begin{equation*}%
  \room\linewidth\ifx\relax#1\relax\else\advance\room-4em\fi
  \sbox\measured{$\displaystyle#2$}%
  \ifdim\wd\measured>1.04\room\sbox\measured{$\displaystyle#3$}\fi
  \Fitted#1\end{equation*}\ignorespaces}

% Theorems, answers and exercises.
\newenvironment{Panel}[2]{\par
  \def\FrameCommand{{\color{#1}\vrule width 2pt}\fboxsep 6pt\colorbox{#2}}%
  \OuterFrameSep 3pt\MakeFramed{\advance\hsize-\width\FrameRestore}}{\endMakeFramed}
% A card is a panel that stays on one page.
\newsavebox\card
\newenvironment{Card}[2]{\par\addvspace{4pt}\colorlet{edge}{#1}\colorlet{ground}{#2}%
  \noindent\begin{lrbox}\card\begin{minipage}{\dimexpr\linewidth-16pt}\parskip 4pt}
  {\end{minipage}\end{lrbox}{\color{edge}\vrule width 2pt}%
   {\fboxsep 7pt\colorbox{ground}{\usebox\card}}\par\addvspace{4pt}}
\newenvironment{Theorem}{\begin{Card}{ink}{tint}}{\end{Card}}
\newenvironment{Quiz}{\begin{Card}{amber}{amber!7}}{\end{Card}}
\newcommand\Answer{\par\vspace{9pt}{\color{amber!60}\hrule}\vspace{2pt}\small
  {\sffamily\bfseries\color{quiet}Answer.}\enspace\ignorespaces}
\newenvironment{Aside}[1]{\begin{Panel}{black!30}{white}\small\parskip 3pt
  {\sffamily\bfseries\color{quiet}#1.}\enspace\ignorespaces}{\end{Panel}}
\newcommand\Exercise{\par\addvspace{4pt}}
% The page number has a fixed width, so that knowing it moves nothing.
\newcommand\ToSolution[1]{\ifvmode\nobreak\vskip-\parskip\leavevmode\fi
  {\unskip\nobreak\hfil\penalty50\hskip1em\null\nobreak\hfill
   \hyperref[solution:#1]{\mbox{\sffamily\footnotesize Solution, p.\,%
     \makebox[1.7em][r]{\pageref*{solution:#1}}}}\parfillskip 0pt\par}}
\newcommand\SolutionsOf[1]{\par\needspace{8\baselineskip}\setcounter{secnumdepth}{-2}%
  \section{#1}\markboth{Solutions}{#1}}
\newcommand\Solution[1]{\par\if@nobreak\else\addvspace{6pt}\needspace{5\baselineskip}\fi
  \leavevmode\Anchor{solution:#1}\hyperref[exercise:#1]{{\sffamily\bfseries Solution #1}
  {\sffamily\footnotesize(p.\,\makebox[1.7em]{\pageref*{exercise:#1}})}}\enspace}
% Two more lines may spare a chapter a last page with nothing else on it.
\newenvironment{SmallPrint}{\ifnum\c@secnumdepth=0 \enlargethispage{2\baselineskip}\fi
  \small}{\par}
\newenvironment{Works}{\list{}{\leftmargin 1.5em\itemindent-1.5em\labelwidth 0pt
  \labelsep 0pt\topsep 0pt\parsep 0pt\itemsep 2pt}}{\endlist}
\newcommand\PageOf[1]{\hyperref[#1]{, p.\,\pageref*{#1}}}
\newenvironment{Terms}{\par\small\parskip 0pt plus 0.3pt\leftskip 1.2em}{\par}
\newcommand\Rubric[1]{\par\addvspace{8pt}\penalty-50
  {\sffamily\bfseries\large\color{ink}#1\par}\nobreak}
\newcommand\Term[1]{\par\addvspace{4pt}\noindent\hskip-1.2em\textbf{#1}\enspace
  \ignorespaces}

% Code, what it prints, and checks. 88 columns fit.
\newcommand\Listing[1]{\ttfamily\fontsize{\fpeval{8.8*#1}}{\fpeval{9.9*#1}}\selectfont
  \parskip 0pt\raggedright}
\newcommand\Line[1]{\leavevmode\hangindent 3em\strut#1\par}
\newcommand\Gap{\vskip 5pt\relax}
\newcommand\Keyword[1]{\textcolor{ink}{\bfseries#1}}
\newcommand\Comment[1]{\textcolor{quiet}{\itshape#1}}
\newcommand\String[1]{\textcolor{rust}{#1}}
\newenvironment{Code}{\begin{Panel}{paper}{paper}\Listing1}{\end{Panel}}
\newenvironment{Output}[1]{\par\nobreak\vskip 3pt\Listing{#1}\leftskip 8pt}
  {\par\addvspace{3pt}}
\newcommand\CheckLine[2]{\par\penalty 300{\parskip 0pt\noindent\color{passed}\vrule width 2pt
  \fboxsep 3pt\colorbox{passed!7}{\parbox{\dimexpr\linewidth-8pt}{%
    \sffamily\fontsize{9}{11}\selectfont\raggedright\hangindent 15pt\strut
    \makebox[15pt]{#1\,}\color{black}#2\strut}}\par}\addvspace{2.5pt}}

% Figures stay near their text. All plots have one scale, and so one size of lettering.
\def\fps@figure{!htbp}
\renewcommand\floatpagefraction{0.75}
\setlength\intextsep{9pt plus 3pt minus 2pt}
\setlength\textfloatsep{16pt plus 3pt minus 3pt}
\setlength\@fptop{0pt}
\setlength\@fpsep{20pt}
\newcommand\Centred{\par{\room\linewidth\centering\leavevmode\Fitted\par}}
\newcommand\Plot[1]{\sbox\measured{\includegraphics[scale=0.72]{#1}}\Centred}
\newcommand\Picture[1]{\par\medskip\sbox\measured{\includegraphics
  [width=\linewidth,height=0.55\textheight,keepaspectratio]{#1}}\Centred}
\newcommand\Frame[2]{\centering\leavevmode\parbox[t]{0.49\linewidth}{\centering
  {\sffamily\footnotesize\strut#1}\par
  \includegraphics[width=\linewidth,height=2.3in,keepaspectratio]{#2}\vspace{4pt}}}
\newcommand\Caption[1]{\par\vspace{5pt}{\small\sbox\measured{#1}%
  \ifdim\wd\measured<\dimexpr\linewidth-3em\relax\centering
  \else\leftskip 1.5em\rightskip 1.5em\parfillskip 0pt plus 1fil\fi#1\par}}
\newcommand\CaptionNumber[1]{{\sffamily\bfseries\color{ink}#1}}

% Tables.
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1}}
\newcommand\Head[1]{{\sffamily\bfseries\footnotesize#1}}
\newcommand\HeadL[2]{\parbox[b]{#1}{\footnotesize\raggedright#2\strut}}
\newcommand\HeadR[2]{\parbox[b]{#1}{\footnotesize\raggedleft#2\strut}}
\tabcolsep 5pt
\renewcommand\arraystretch{1.12}
\LTpre 6pt \LTpost 4pt
\newenvironment{Titled}[1]{\par\addvspace{6pt}{\sffamily\bfseries#1\par}\nobreak}{\par}
\newcommand\Table[3]{\par\addvspace{3pt}\sbox\measured{\small
  \begin{tabular}{@{}#1@{}}\toprule#2\midrule#3\bottomrule\end{tabular}}%
  \Centred\addvspace{4pt}}
\newcommand\LongTable[3]{\par\FloatBarrier\Needspace{8\baselineskip}{\small
  \begin{longtable}{@{}#1@{}}\toprule#2\midrule\endhead\bottomrule\endfoot
  #3\end{longtable}}}
